package widget

import (
	"strings"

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
