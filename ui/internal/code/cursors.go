package code

import (
	"sort"

	"github.com/loopdesk/loopdesk/editor"
)

// AddCursor adds a cursor on the line above the first one or, if below is true, on the line below the last one.
func (p *Pane) AddCursor(below bool) {
	carets := p.buffer.Carets()
	from, by := carets[0].Cursor, -1
	if below {
		from, by = carets[len(carets)-1].Cursor, 1
	}
	line := from.Line + by
	if line < 0 || line >= p.buffer.Len() {
		return
	}
	column := p.addColumn
	if column < 0 {
		_, c := p.cellAtPoint(from)
		column = c.x
	}
	point := p.pointAt(row{line: line}, column)
	p.Do(func() { p.buffer.AddCursor(editor.Caret{Anchor: point, Cursor: point}) })
	p.addColumn = column
}

// toggleCursor adds a cursor at a point, or removes the one that is there.
func (p *Pane) toggleCursor(point editor.Point) (added bool) {
	p.Do(func() {
		added = !p.buffer.RemoveCursor(point)
		if added {
			p.buffer.AddCursor(editor.Caret{Anchor: point, Cursor: point})
		}
	})
	return added
}

// dragTo extends the main cursor's selection, and leaves the other cursors as they are.
func (p *Pane) dragTo(point editor.Point) {
	main := p.buffer.Cursor()
	p.buffer.MoveEach(func(_ int, c editor.Caret) editor.Point {
		if c.Cursor == main {
			return point
		}
		return c.Cursor
	}, true)
}

// KeepMainCursor removes all cursors but the one that was added last.
func (p *Pane) KeepMainCursor() { p.Do(func() { p.buffer.Move(p.buffer.Cursor(), false) }) }

// caretAt reports whether the character at a point is selected, and whether a cursor is before it.
func caretAt(carets []editor.Caret, point editor.Point) (selected, hasCursor bool) {
	i := sort.Search(len(carets), func(i int) bool {
		_, to := carets[i].Bounds()
		return point.Compare(to) <= 0
	})
	for _, c := range carets[i:min(i+2, len(carets))] { // One selection may end where the next starts.
		from, to := c.Bounds()
		selected = selected || from.Compare(point) <= 0 && point.Compare(to) < 0
		hasCursor = hasCursor || c.Cursor == point
	}
	return selected, hasCursor
}

// caretsOn returns the cursors that are on a line or whose selection reaches it.
func caretsOn(carets []editor.Caret, line int) []editor.Caret {
	first := sort.Search(len(carets), func(i int) bool { return max(carets[i].Anchor.Line, carets[i].Cursor.Line) >= line })
	end := sort.Search(len(carets), func(i int) bool { return min(carets[i].Anchor.Line, carets[i].Cursor.Line) > line })
	return carets[first:end]
}
