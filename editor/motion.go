package editor

import (
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Next returns the point one character (grapheme cluster) after p.
func (b *Buffer) Next(p Point) Point {
	cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(b.Line(p.Line)[p.Byte:], -1)
	if cluster == "" {
		return b.clamp(Point{p.Line + 1, 0})
	}
	return Point{p.Line, p.Byte + len(cluster)}
}

// Previous returns the point one character before p.
func (b *Buffer) Previous(p Point) Point {
	if p.Byte == 0 && p.Line > 0 {
		return Point{p.Line - 1, len(b.Line(p.Line - 1))}
	}
	cluster := ""
	for rest, state := lastCharacters(b.Line(p.Line)[:p.Byte]), -1; rest != ""; {
		cluster, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
	}
	return Point{p.Line, p.Byte - len(cluster)}
}

// PreviousStop returns the point that Backspace deletes to. In an indentation of spaces, that is the previous level.
func (b *Buffer) PreviousStop(p Point) Point {
	if p.Byte > 0 && leadingSpaces(b.Line(p.Line)) >= p.Byte {
		return Point{p.Line, (p.Byte - 1) / len(indentUnit) * len(indentUnit)}
	}
	return b.Previous(p)
}

// lastCharacters returns enough of the end of text to find its last character in, so that a long line is not scanned.
func lastCharacters(text string) string {
	const enough = 1024 // bytes
	start := len(text)
	for start > 0 {
		r, size := utf8.DecodeLastRuneInString(text[:start])
		// A flag is a pair of regional indicators, and the pairs are counted from the start of their run.
		if len(text)-start >= enough && !unicode.Is(unicode.Regional_Indicator, r) {
			break
		}
		start -= size
	}
	return text[start:]
}

// Word returns the start and end of the run of letters, spaces or punctuation that contains p.
func (b *Buffer) Word(p Point) (from, to Point) {
	text := b.Line(p.Line)
	r, _ := utf8.DecodeRuneInString(text[p.Byte:])
	from, to = p, p
	for from.Byte > 0 {
		other, size := utf8.DecodeLastRuneInString(text[:from.Byte])
		if !sameCharClass(r, other) {
			break
		}
		from.Byte -= size
	}
	for to.Byte < len(text) {
		other, size := utf8.DecodeRuneInString(text[to.Byte:])
		if !sameCharClass(r, other) {
			break
		}
		to.Byte += size
	}
	return from, to
}

func inWord(r rune) bool { return r == '_' || unicode.In(r, unicode.L, unicode.N, unicode.M) }

func sameCharClass(a, b rune) bool {
	return inWord(a) == inWord(b) && unicode.IsSpace(a) == unicode.IsSpace(b)
}

// NextWord returns the end of the word after p.
func (b *Buffer) NextWord(p Point) Point {
	text := b.Line(p.Line)
	if p.Byte == len(text) {
		return b.Next(p)
	}
	p.Byte += len(indentation(text[p.Byte:]))
	_, to := b.Word(p)
	return to
}

// PreviousWord returns the start of the word before p.
func (b *Buffer) PreviousWord(p Point) Point {
	if p.Byte == 0 {
		return b.Previous(p)
	}
	from, _ := b.Word(b.Previous(p))
	if from.Byte > 0 && indentation(b.Line(p.Line)[from.Byte:]) != "" {
		from, _ = b.Word(b.Previous(from))
	}
	return from
}

// Home returns the end of the indentation of p's line. If p is already there, it returns the start of the line.
func (b *Buffer) Home(p Point) Point {
	if n := len(indentation(b.Line(p.Line))); n != p.Byte {
		return Point{p.Line, n}
	}
	return Point{p.Line, 0}
}
