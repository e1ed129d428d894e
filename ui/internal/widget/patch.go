package widget

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/loopdesk/loopdesk/themes"
)

// Patch renders a diff as git prints it, with its summary if it has one.
func Patch(text string, width int) (rows []Row) {
	inHunk := false // Inside a hunk, "+++" starts an added line and not a file name.
	for line := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n") {
		role := themes.Text
		switch {
		case strings.HasPrefix(line, "diff --git "):
			role, inHunk = themes.Title, false
		case strings.HasPrefix(line, "@@"):
			role, inHunk = themes.Accent, true
		case inHunk && strings.HasPrefix(line, "+"):
			role = themes.DiffAdded
		case inHunk && strings.HasPrefix(line, "-"):
			role = themes.DiffRemoved
		case !strings.HasPrefix(line, " "):
			role = themes.Dim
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
