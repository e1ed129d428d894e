package widget

import (
	"strings"

	"github.com/loopdesk/loopdesk/themes"
)

// Patch renders a diff as git prints it, with its summary if it has one.
func Patch(text string, width int) (rows []Row) {
	inHunk := false // where "+++" is an added line, and not a file's name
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
