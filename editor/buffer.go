// Package editor holds text while it is edited: buffer, undo, files and highlighting. It knows no screen and no run.
package editor

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Point is a place in a buffer. Both numbers start at 0.
type Point struct{ Line, Byte int }

// Compare is negative if p comes before q, and positive if after.
func (p Point) Compare(q Point) int { return cmp.Or(p.Line-q.Line, p.Byte-q.Byte) }

// line keeps its own end, so that mixed line ends survive.
type line struct{ text, end string }

// Buffer is a text with a cursor, a selection and a history. It is not safe for concurrent use.
type Buffer struct {
	lines          []line
	cursor, anchor Point
	version        int
	done, undone   []step
	saved          int  // the id of the step that the file holds
	typing         bool // whether the next typed character joins the last step
	syntax         highlighter
	file           file
}

// New makes a buffer that has no file yet.
func New(text string, language Language) *Buffer {
	return &Buffer{lines: split(text), syntax: highlighter{language: language}}
}

func split(text string) []line {
	parts := strings.Split(text, "\n")
	lines := make([]line, len(parts))
	for i, part := range parts {
		if i == len(parts)-1 {
			lines[i] = line{text: part}
		} else if bare, ok := strings.CutSuffix(part, "\r"); ok {
			lines[i] = line{bare, "\r\n"}
		} else {
			lines[i] = line{part, "\n"}
		}
	}
	return lines
}

// Text is the whole decoded text, with its own line ends.
func (b *Buffer) Text() string {
	size := 0
	for _, l := range b.lines {
		size += len(l.text) + len(l.end)
	}
	var text strings.Builder
	text.Grow(size)
	for _, l := range b.lines {
		text.WriteString(l.text)
		text.WriteString(l.end)
	}
	return text.String()
}

// Len is the number of lines, at least 1.
func (b *Buffer) Len() int { return len(b.lines) }

// Line is line n, from 0, without its end.
func (b *Buffer) Line(n int) string { return b.lines[n].text }

// Version grows with every change, undo included.
func (b *Buffer) Version() int { return b.version }

// Tokens colours line n, from 0. The result must not be changed.
func (b *Buffer) Tokens(n int) []Token { return b.syntax.tokens(n, b.Line) }

// Pos converts a point to the numbering of diagnostics.
func (b *Buffer) Pos(p Point) loop.Pos {
	p = b.clamp(p)
	return loop.Pos{Line: p.Line + 1, Col: utf8.RuneCountInString(b.Line(p.Line)[:p.Byte]) + 1}
}

// Point is the place in the text nearest to pos.
func (b *Buffer) Point(pos loop.Pos) Point {
	p := b.clamp(Point{Line: pos.Line - 1})
	for text := b.Line(p.Line); pos.Col > 1 && p.Byte < len(text); pos.Col-- {
		_, size := utf8.DecodeRuneInString(text[p.Byte:])
		p.Byte += size
	}
	return p
}

func (b *Buffer) clamp(p Point) Point {
	if last := b.Len() - 1; p.Line > last {
		return Point{last, len(b.Line(last))}
	}
	p.Line = max(p.Line, 0)
	return Point{p.Line, max(0, min(p.Byte, len(b.Line(p.Line))))}
}

// Cursor is where typing goes.
func (b *Buffer) Cursor() Point { return b.cursor }

// Move puts the cursor at p, and extends the selection or drops it.
func (b *Buffer) Move(p Point, extend bool) {
	b.cursor, b.typing = b.clamp(p), false
	if !extend {
		b.anchor = b.cursor
	}
}

// Select selects from anchor to cursor.
func (b *Buffer) Select(anchor, cursor Point) {
	b.Move(anchor, false)
	b.Move(cursor, true)
}

// Selection gives the selection's ends in order; they are equal if there is none.
func (b *Buffer) Selection() (from, to Point) {
	if b.anchor.Compare(b.cursor) > 0 {
		return b.cursor, b.anchor
	}
	return b.anchor, b.cursor
}

// Selected is the selected text, with \n between lines.
func (b *Buffer) Selected() string {
	from, to := b.Selection()
	var parts []string
	for _, l := range b.lines[from.Line:to.Line] {
		parts = append(parts, l.text)
	}
	return strings.Join(append(parts, b.Line(to.Line)[:to.Byte]), "\n")[from.Byte:]
}

// replace records a change in the open step and returns the end of the new text.
func (b *Buffer) replace(from, to Point, text string) Point {
	first, last := b.lines[from.Line], b.lines[to.Line]
	lines := split(text)
	for i := range lines {
		lines[i].end = cmp.Or(first.end, b.lines[0].end, "\n")
	}
	n := len(lines) - 1
	lines[0].text = first.text[:from.Byte] + lines[0].text
	end := Point{from.Line + n, len(lines[n].text)}
	lines[n] = line{lines[n].text + last.text[to.Byte:], last.end}
	b.record(change{from.Line, slices.Clone(b.lines[from.Line : to.Line+1]), lines})
	return end
}
