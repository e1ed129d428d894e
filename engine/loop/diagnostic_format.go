package loop

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// excerptWidth is how many runes of a long line are shown on each side of a span's start.
const excerptWidth = 100

// Format returns the diagnostic as a person reads it, ending in a newline: its
// location and message, the source line with carets, the fix and the notes. Source
// is the content of d.Span.File; without it the line is left out.
func (d Diagnostic) Format(source []byte) string {
	lines := []string{fmt.Sprintf("%s: %s[%s]: %s", d.Span.location(), d.Severity, d.Code, d.Message)}
	lines = append(lines, excerpt(tree.NewSource(source).Line(d.Span.Start.Line), d.Span)...)
	if d.Suggestion != "" {
		lines = append(lines, "  fix: "+d.Suggestion)
	}
	for _, n := range d.Notes {
		lines = append(lines, fmt.Sprintf("  note: %s: %s", n.Span.location(), n.Message))
	}
	var out strings.Builder
	for _, line := range lines {
		out.WriteString(printable(line) + "\n")
	}
	return out.String()
}

// location returns file:line:col, with the file relative to the working directory if that is shorter.
func (s Span) location() string {
	path := s.File
	if dir, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(dir, path); err == nil && len(relative) < len(path) {
			path = relative
		}
	}
	return fmt.Sprintf("%s:%d:%d", path, s.Start.Line, s.Start.Col)
}

// excerpt returns the first line of a span, and a line of carets under it.
func excerpt(text string, s Span) []string {
	line := []rune(printable(text))
	if len(line) == 0 {
		return nil
	}
	start, end := max(0, min(s.Start.Col-1, len(line))), len(line)
	from, to := max(0, start-excerptWidth), min(len(line), start+excerptWidth)
	if s.End.Line == s.Start.Line {
		end = max(start, s.End.Col-1)
	}
	if from > 0 {
		line[from] = '…'
	}
	if to < len(line) {
		line[to-1] = '…'
	}
	number := fmt.Sprintf("  %d", s.Start.Line)
	indent := strings.Repeat(" ", uniseg.StringWidth(string(line[from:start])))
	carets := strings.Repeat("^", max(1, uniseg.StringWidth(string(line[start:min(end, to)]))))
	return []string{
		number + " | " + string(line[from:to]),
		strings.Repeat(" ", len(number)) + " | " + indent + carets,
	}
}

// printable replaces each control character with one harmless rune, so that columns stay the same.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
