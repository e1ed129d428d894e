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

const byteOrderMark = "\uFEFF"

// holdsNUL ends a sentence about a text that cannot be decoded.
const holdsNUL = "holds NUL bytes, as UTF-16 without a byte order mark does; write it as UTF-8"

// Normalize is Text for a file that is to be parsed. Lines that end in CRLF or CR end in LF, and no line begins with a
// byte order mark, as one does where files were joined.
func Normalize(data []byte) string {
	text := strings.ReplaceAll(strings.ReplaceAll(Text(data), "\r\n", "\n"), "\r", "\n")
	return strings.ReplaceAll(strings.TrimLeft(text, byteOrderMark), "\n"+byteOrderMark, "\n")
}

// undecoded reports whether a text begins with NUL bytes among its characters, which means that it is not UTF-8.
func undecoded(text string) bool { return strings.Contains(text[:min(len(text), 4)], "\x00") }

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

// BareStatus returns a status without the blanks and quotes around it.
func BareStatus(status string) string {
	return strings.Trim(strings.TrimSpace(status), "\"'`“”‘’")
}
