package widget

import (
	"strings"

	"github.com/loopdesk/loopdesk/themes"
)

// Document renders Markdown for reading. It hides no characters, because users approve the document that they see.
func Document(text string, width int) []Row {
	var rows []Row
	inFrontmatter, inFence := false, false
	for i, line := range strings.Split(strings.TrimRight(text, "\r\n"), "\n") {
		role, trimmed := themes.Text, strings.TrimSpace(line)
		switch {
		case trimmed == "---" && (i == 0 || inFrontmatter):
			role, inFrontmatter = themes.Dim, i == 0
		case inFrontmatter:
			role = themes.Dim
		case strings.HasPrefix(trimmed, "```"):
			role, inFence = themes.Dim, !inFence
		case inFence:
			role = themes.String
		case strings.HasPrefix(trimmed, "#"):
			role = themes.Heading
		}
		rows = append(rows, Wrapped(role, line, width)...)
	}
	return rows
}
