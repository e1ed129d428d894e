package editor

import (
	"errors"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Insert puts text in place of the selection, as one undo step. Its line ends become the file's.
func (b *Buffer) Insert(text string) {
	from, to := b.Selection()
	b.edit(false, func() Point { return b.replace(from, to, text) })
}

// SetText replaces the whole text, line ends included, as one undo step. The cursor keeps its line and column.
func (b *Buffer) SetText(text string) {
	pos := b.Pos(b.cursor)
	b.edit(false, func() Point {
		b.record(change{0, slices.Clone(b.lines), split(text)})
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

// Newline breaks the line and indents the new one, deeper where a block opens.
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

// Delete removes the selection or, with none, the text from the cursor to p.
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

// Apply makes edits, whose spans all refer to the present text, as one undo step.
// It changes nothing if they overlap.
func (b *Buffer) Apply(edits []loop.Edit) error {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(x, y loop.Edit) int { return b.Point(x.Span.Start).Compare(b.Point(y.Span.Start)) })
	var places []Point
	for _, e := range edits {
		places = append(places, b.Point(e.Span.Start), b.Point(e.Span.End))
	}
	if !slices.IsSortedFunc(places, Point.Compare) {
		return errors.New("the edits overlap: apply them one at a time")
	}
	pos := b.Pos(b.cursor)
	b.edit(false, func() Point {
		for i, e := range slices.Backward(edits) {
			b.replace(places[2*i], places[2*i+1], e.Text)
		}
		return b.Point(pos)
	})
	return nil
}
