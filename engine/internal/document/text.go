// Package document reads and writes the files that agents leave in a run folder: documents and questions.
package document

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text decodes a file according to its byte order mark. A file without one is taken to be UTF-8.
func Text(data []byte) string {
	// Decoding replaces what is malformed and never fails.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return string(text)
}

// markdown is a text split into its frontmatter, the two lines that enclose it, and its body.
// A text without frontmatter has only a body.
type markdown struct {
	open, frontmatter, close, body string
}

func splitMarkdown(text string) markdown {
	at, frontmatter := 0, 0
	for line := range strings.Lines(text) {
		mark := strings.TrimRight(line, " \t\r\n")
		switch {
		case frontmatter == 0 && mark == "---":
			frontmatter = at + len(line)
		case frontmatter == 0 && mark != "":
			return markdown{body: text}
		case frontmatter > 0 && (mark == "---" || mark == "..."):
			return markdown{text[:frontmatter], text[frontmatter:at], line, text[at+len(line):]}
		}
		at += len(line)
	}
	return markdown{body: text}
}

// fenceTracker tracks whether the lines of a text are inside a code fence. Its value is the marker of the open fence, or empty.
type fenceTracker string

// isCodeLine takes the next line, and reports whether it is inside a code fence or is one of its markers.
func (f *fenceTracker) isCodeLine(line string) bool {
	line = strings.TrimSpace(line)
	if *f != "" {
		if strings.HasPrefix(line, string(*f)) && strings.Trim(line, string(*f)) == "" {
			*f = ""
		}
		return true
	}
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return false
	}
	info := strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") {
		return false
	}
	*f = fenceTracker(strings.TrimSuffix(line, info))
	return true
}
