package tree

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Source is a file's decoded text, with every line ended by a line feed.
type Source struct {
	Text  string
	runes []rune
	lines []int // where each line starts
}

// NewSource decodes a file's bytes.
func NewSource(data []byte) *Source {
	// Neither decoder fails: what is not text is found by Unreadable.
	data, _, _ = transform.Bytes(xunicode.BOMOverride(transform.Nop), data)
	text := strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n")
	s := &Source{Text: text, runes: []rune(text), lines: []int{0}}
	for i, r := range s.runes {
		if r == '\n' {
			s.lines = append(s.lines, i+1)
		}
	}
	return s
}

// Position returns the line and column of an offset, both from 1.
func (s *Source) Position(offset int) (line, col int) {
	line, _ = slices.BinarySearch(s.lines, offset+1)
	return line, offset - s.lines[line-1] + 1
}

// Line returns the text of a line, or "" if there is no such line.
func (s *Source) Line(n int) string { return string(s.LineRunes(n)) }

// LineRunes is like Line, but copies nothing. The result must not be modified.
func (s *Source) LineRunes(n int) []rune {
	if n < 1 || n > len(s.lines) {
		return nil
	}
	at := s.lineRange(n)
	return s.runes[at.Start:at.End]
}

// Slice returns the text of a range.
func (s *Source) Slice(r Range) string { return string(s.runes[r.Start:r.End]) }

// All returns the whole text as one scalar.
func (s *Source) All() *Value {
	all := Range{0, len(s.runes)}
	return &Value{Range: all, Inner: all, Kind: Scalar, Text: s.Text}
}

// Find returns the first place of text within a range.
func (s *Source) Find(text string, within Range) (Range, bool) {
	want := []rune(text)
	for i := within.Start; i+len(want) <= within.End; i++ {
		if slices.Equal(s.runes[i:i+len(want)], want) {
			return Range{i, i + len(want)}, true
		}
	}
	return Range{}, false
}

func (s *Source) lineRange(n int) Range {
	if n == len(s.lines) {
		return Range{s.lines[n-1], len(s.runes)}
	}
	return Range{s.lines[n-1], s.lines[n] - 1}
}

// Unreadable returns a problem for the first byte or character that is not valid text, if there is one.
func (s *Source) Unreadable() (Problem, bool) {
	offset := 0
	for i, r := range s.Text {
		p := Problem{Range: Range{offset, offset + 1}, Fault: Encoding, Suggestion: "save the file as UTF-8"}
		switch {
		case r == 0:
			p.Message = "the file holds a NUL byte: it is not text, or it is UTF-16 without a byte order mark"
		case r == utf8.RuneError && !strings.HasPrefix(s.Text[i:], string(utf8.RuneError)):
			p.Message = fmt.Sprintf("the byte 0x%02X is not UTF-8", s.Text[i])
		case unicode.IsControl(r) && r != '\n' && r != '\t' && r != '\u0085':
			p.Message = fmt.Sprintf("the file holds the control character %U", r)
			p.Suggestion = fmt.Sprintf(`remove it, or write "\x%02X" in a double-quoted value`, r)
		default:
			offset++
			continue
		}
		return p, true
	}
	return Problem{}, false
}
