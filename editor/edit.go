package editor

import (
	"errors"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Insert replaces the selection with text, as one undo step. Line endings in text are converted to those of the file.
func (b *Buffer) Insert(text string) {
	from, to := b.Selection()
	b.edit(false, func() Point { return b.replace(from, to, text) })
}

// SetText replaces the whole text, including its line endings, as one undo step. The cursor keeps its line and column.
func (b *Buffer) SetText(text string) {
	pos := b.Pos(b.cursor)
	b.edit(false, func() Point {
		b.record(0, b.Len(), splitLines(text))
		return b.Point(pos)
	})
}

// Type inserts a character. Each typed word is one undo step.
func (b *Buffer) Type(r rune) {
	from, to := b.Selection()
	version := b.version
	b.edit(b.typing && r != ' ', func() Point { return b.replace(from, to, string(r)) })
	b.typing = version != b.version
}

// Newline breaks the line and indents the new one. It indents further after a line that opens a YAML block.
func (b *Buffer) Newline() {
	from, _ := b.Selection()
	head := b.Line(from.Line)[:from.Byte]
	indent := indentation(head)
	if b.syntax.language == YAML {
		if strings.HasPrefix(head[len(indent):], "- ") && strings.Contains(head, ":") && !strings.Contains(head, "{") {
			indent += indentUnit
		}
		if strings.HasSuffix(head, ":") || opensScalar(head) {
			indent += indentUnit
		}
	}
	b.Insert("\n" + indent)
}

// Delete removes the selection. If nothing is selected, it removes the text between the cursor and p.
func (b *Buffer) Delete(p Point) {
	from, to := b.Selection()
	if from == to {
		to = b.clamp(p)
	}
	if from.Compare(to) > 0 {
		from, to = to, from
	}
	b.edit(false, func() Point { return b.replace(from, to, "") })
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
	b.edit(false, func() Point {
		for i, e := range slices.Backward(edits) {
			b.replace(bounds[2*i], bounds[2*i+1], e.Text)
		}
		return b.Point(pos)
	})
	return nil
}
