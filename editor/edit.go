package editor

import (
	"errors"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Insert replaces each selection with text, as one undo step. Line endings in text are converted to those of the file.
func (b *Buffer) Insert(text string) { b.insert(false, text) }

func (b *Buffer) insert(join bool, text string) {
	b.spliceEach(join, func(_ int, c Caret) splice {
		from, to := c.Bounds()
		return splice{from, to, text}
	})
}

// SetText replaces the whole text, including its line endings, as one undo step. The cursor keeps its line and column.
func (b *Buffer) SetText(text string) {
	pos := b.Pos(b.cursor)
	b.edit(func() Point {
		b.record(0, b.Len(), splitLines(text))
		return b.Point(pos)
	})
}

// Type inserts a character. Each typed word is one undo step.
func (b *Buffer) Type(r rune) {
	version := b.version
	b.insert(b.typing && r != ' ', string(r))
	b.typing = version != b.version
}

// Newline breaks the line and indents the new one. It indents further after a line that opens a YAML block.
func (b *Buffer) Newline() {
	b.spliceEach(false, func(_ int, c Caret) splice {
		from, to := c.Bounds()
		return splice{from, to, "\n" + b.indentAfter(b.Line(from.Line)[:from.Byte])}
	})
}

func (b *Buffer) indentAfter(head string) string {
	indent := indentation(head)
	if b.syntax.language == YAML {
		if strings.HasPrefix(head[len(indent):], "- ") && strings.Contains(head, ":") && !strings.Contains(head, "{") {
			indent += indentUnit
		}
		if strings.HasSuffix(head, ":") || opensScalar(head) {
			indent += indentUnit
		}
	}
	return indent
}

// Delete removes the selection. If nothing is selected, it removes the text between the cursor and p.
func (b *Buffer) Delete(p Point) {
	b.Select(b.anchor, b.cursor)
	b.DeleteEach(func(Point) Point { return p })
}

// DeleteEach is like Delete for every cursor, as one undo step. It calls target with each cursor that has no selection.
func (b *Buffer) DeleteEach(target func(Point) Point) {
	b.spliceEach(false, func(_ int, c Caret) splice {
		if c.Anchor == c.Cursor {
			c.Anchor = b.clamp(target(c.Cursor))
		}
		from, to := c.Bounds()
		return splice{from: from, to: to}
	})
}

// Apply makes the edits as one undo step. All their spans refer to the text before any of them is made. If they
// overlap, Apply changes nothing and returns an error.
func (b *Buffer) Apply(edits []loop.Edit) error {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(x, y loop.Edit) int { return b.Point(x.Span.Start).Compare(b.Point(y.Span.Start)) })
	var bounds []Point
	for _, e := range edits {
		bounds = append(bounds, b.Point(e.Span.Start), b.Point(e.Span.End))
	}
	if !slices.IsSortedFunc(bounds, Point.Compare) {
		return errors.New("the edits overlap: apply them one at a time")
	}
	pos := b.Pos(b.cursor)
	b.edit(func() Point {
		for i, e := range slices.Backward(edits) {
			b.replace(bounds[2*i], bounds[2*i+1], e.Text)
		}
		return b.Point(pos)
	})
	return nil
}
