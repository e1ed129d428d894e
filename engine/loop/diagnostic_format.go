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
func (d Diagnostic) Format(source []byte) string { return d.format(tree.NewSource(source)) }

// FormatAll returns the diagnostics as Format does, one after another. It calls source once for each file, and
// is much faster than Format where there are many.
func FormatAll(diagnostics []Diagnostic, source func(absPath string) []byte) string {
	var text strings.Builder
	sources := map[string]*tree.Source{}
	for _, d := range diagnostics {
		if sources[d.Span.File] == nil {
			sources[d.Span.File] = tree.NewSource(source(d.Span.File))
		}
		text.WriteString(d.format(sources[d.Span.File]))
	}
	return text.String()
}

func (d Diagnostic) format(source *tree.Source) string {
	lines := []string{fmt.Sprintf("%s: %s[%s]: %s", d.Span.location(), d.Severity, d.Code, d.Message)}
	lines = append(lines, excerpt(source.LineRunes(d.Span.Start.Line), d.Span)...)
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
func excerpt(line []rune, s Span) []string {
	if len(line) == 0 {
		return nil
	}
	start, end := max(0, min(s.Start.Col-1, len(line))), len(line)
	from, to := max(0, start-excerptWidth), min(len(line), start+excerptWidth)
	if s.End.Line == s.Start.Line {
		end = max(start, s.End.Col-1)
	}
	shown := []rune(printable(string(line[from:to])))
	if from > 0 {
		shown[0] = '…'
	}
	if to < len(line) {
		shown[len(shown)-1] = '…'
	}
	number := fmt.Sprintf("  %d", s.Start.Line)
	indent := strings.Repeat(" ", uniseg.StringWidth(string(shown[:start-from])))
	carets := strings.Repeat("^", max(1, uniseg.StringWidth(string(shown[start-from:min(end, to)-from]))))
	return []string{
		number + " | " + string(shown),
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
