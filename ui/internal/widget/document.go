package widget

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/loopdesk/loopdesk/themes"
)

// Document renders Markdown for reading. Every character stays, since people approve what they see.
func Document(text string, width int) []Row {
	var rows []Row
	front, fenced := false, false
	for i, line := range strings.Split(strings.TrimRight(text, "\r\n"), "\n") {
		role, trimmed := themes.Text, strings.TrimSpace(line)
		switch {
		case trimmed == "---" && (i == 0 || front):
			role, front = themes.Dim, i == 0
		case front:
			role = themes.Dim
		case strings.HasPrefix(trimmed, "```"):
			role, fenced = themes.Dim, !fenced
		case fenced:
			role = themes.String
		case strings.HasPrefix(trimmed, "#"):
			role = themes.Heading
		}
		rows = append(rows, Wrapped(role, line, width)...)
	}
	return rows
}

// Diff renders the lines that differ between two texts, with some context.
func Diff(before, after string, width int) []Row {
	var rows []Row
	lines := strings.Split(strings.TrimSuffix(udiff.Unified("a", "b", before, after), "\n"), "\n")
	for _, line := range lines[min(2, len(lines)):] {
		role := themes.Dim
		if strings.HasPrefix(line, "+") {
			role = themes.DiffAdded
		} else if strings.HasPrefix(line, "-") {
			role = themes.DiffRemoved
		}
		rows = append(rows, Wrapped(role, line, width)...)
	}
	return rows
}

// Section is the heading of a part of a pager.
func Section(title string, width int) Row {
	row := Styled(themes.Border, "── ").Add(themes.Title, title)
	return row.Add(themes.Border, " "+strings.Repeat("─", max(width-row.Width()-1, 0)))
}

// Count is a number and its noun: "1 error", "2 errors".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
