// Package document reads and writes the files that agents leave in a run folder: documents and questions.
package document

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text decodes a file by its byte order mark. Without one it is UTF-8 already.
func Text(data []byte) string {
	// Decoding replaces what is malformed and never fails.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return string(text)
}

// markdown is a text cut into four parts. Without frontmatter, all is body.
type markdown struct {
	open, front, close, body string
}

func splitMarkdown(text string) markdown {
	at, front := 0, 0
	for line := range strings.Lines(text) {
		mark := strings.TrimRight(line, " \t\r\n")
		switch {
		case front == 0 && mark == "---":
			front = at + len(line)
		case front == 0 && mark != "":
			return markdown{body: text}
		case front > 0 && (mark == "---" || mark == "..."):
			return markdown{text[:front], text[front:at], line, text[at+len(line):]}
		}
		at += len(line)
	}
	return markdown{body: text}
}

// fence follows fenced code through a text's lines. It holds the open fence's marker.
type fence string

// covers takes the next line and reports whether it is code or a fence.
func (f *fence) covers(line string) bool {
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
	*f = fence(strings.TrimSuffix(line, info))
	return true
}
