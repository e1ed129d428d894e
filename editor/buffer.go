// Package editor holds text while it is edited: the buffer, undo, files and highlighting. It does not depend on the
// screen or on runs.
package editor

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Point is a position in a buffer. Both numbers start at 0.
type Point struct{ Line, Byte int }

// Compare returns a negative number if p comes before q, a positive number if it comes after, and zero otherwise.
func (p Point) Compare(q Point) int { return cmp.Or(p.Line-q.Line, p.Byte-q.Byte) }

// line is one line of text. Each line stores its own ending, so that a file with mixed endings is saved unchanged.
type line struct{ text, ending string }

// Buffer is a text with cursors, their selections and a history. It is not safe for concurrent use.
type Buffer struct {
	lines                []line
	cursor, anchor       Point     // of the main cursor
	several              cursorSet // all the cursors, if there is more than one
	wholeWords           bool      // whether only whole words count as occurrences of the selection
	version              int
	undoStack, redoStack []undoStep
	savedStep            int  // the id of the undo step at which the text matched the file
	typing               bool // whether the next typed character joins the last undo step
	syntax               highlighter
	file                 fileState

	// These results are asked for several times in each frame, and are slow for a long line. A change clears them.
	text      string   // the result of Text
	lastPoint Point    // the last argument of Pos
	lastPos   loop.Pos // its result
}

// New returns a buffer that has no file yet.
func New(text string, language Language) *Buffer {
	return &Buffer{lines: splitLines(text), syntax: highlighter{language: language}}
}

func splitLines(text string) []line {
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

// Text returns the whole decoded text, with its original line endings.
func (b *Buffer) Text() string {
	if b.text != "" {
		return b.text
	}
	size := 0
	for _, l := range b.lines {
		size += len(l.text) + len(l.ending)
	}
	var text strings.Builder
	text.Grow(size)
	for _, l := range b.lines {
		text.WriteString(l.text)
		text.WriteString(l.ending)
	}
	b.text = text.String()
	return b.text
}

// Len returns the number of lines, which is at least 1.
func (b *Buffer) Len() int { return len(b.lines) }

// Line returns line n, counted from 0, without its line ending.
func (b *Buffer) Line(n int) string { return b.lines[n].text }

// Version returns a number that increases with every change, including an undo.
func (b *Buffer) Version() int { return b.version }

// Tokens returns the highlighted ranges of line n, counted from 0. The caller must not modify the result.
func (b *Buffer) Tokens(n int) []Token { return b.syntax.tokens(n, b.Line) }

// Pos converts a point to the line and column that diagnostics use, which start at 1.
func (b *Buffer) Pos(p Point) loop.Pos {
	p = b.clamp(p)
	if p != b.lastPoint || b.lastPos.Line == 0 {
		b.lastPoint, b.lastPos = p, loop.Pos{Line: p.Line + 1, Col: utf8.RuneCountInString(b.Line(p.Line)[:p.Byte]) + 1}
	}
	return b.lastPos
}

// Point returns the point in the text that is nearest to pos.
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

// Cursor returns the position of the main cursor.
func (b *Buffer) Cursor() Point { return b.cursor }

// Move puts the cursor at p, and removes any others. It extends the selection if extend is true, and clears it otherwise.
func (b *Buffer) Move(p Point, extend bool) {
	b.cursor, b.typing = b.clamp(p), false
	b.several, b.wholeWords = cursorSet{}, false
	if !extend {
		b.anchor = b.cursor
	}
}

// Select selects from anchor to cursor.
func (b *Buffer) Select(anchor, cursor Point) {
	b.Move(anchor, false)
	b.Move(cursor, true)
}

// Selection returns the start and end of the selection. They are equal if nothing is selected.
func (b *Buffer) Selection() (from, to Point) { return Caret{b.anchor, b.cursor}.Bounds() }

// Selected returns the selected text, with \n between lines.
func (b *Buffer) Selected() string { return b.textBetween(b.Selection()) }

// replace replaces a range as part of the current undo step, and returns the end of the new text.
func (b *Buffer) replace(from, to Point, text string) Point {
	first, last := b.lines[from.Line], b.lines[to.Line]
	lines := splitLines(text)
	for i := range lines {
		lines[i].ending = cmp.Or(first.ending, b.lines[0].ending, "\n")
	}
	n := len(lines) - 1
	end := Point{from.Line + n, len(lines[n].text)}
	if n == 0 {
		end.Byte += from.Byte
	}
	addEnds(lines, first.text[:from.Byte], last.text[to.Byte:])
	lines[n].ending = last.ending
	b.record(from.Line, to.Line-from.Line+1, lines)
	return end
}
