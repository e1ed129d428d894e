package output

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
)

const wheelRows = 3

// selection is the cells from the one that was pressed to the one under the pointer. It moves with its text.
type selection struct {
	anchor, head   cell
	dragging, made bool
}

func (s selection) bounds() (from, to spot) {
	if s.head.at.before(s.anchor.at) {
		return s.head.at, s.anchor.end()
	}
	return s.anchor.at, s.head.end()
}

func (s selection) has(c cell) bool {
	from, to := s.bounds()
	return s.made && !c.at.before(from) && c.at.before(to)
}

// MouseHandler scrolls by the wheel and selects by a drag.
func (v *View) MouseHandler() func(tview.MouseAction, *tcell.EventMouse, func(tview.Primitive)) (bool, tview.Primitive) {
	return v.WrapMouseHandler(func(action tview.MouseAction, event *tcell.EventMouse, focus func(tview.Primitive)) (bool, tview.Primitive) {
		x, y := event.Position()
		left, top, _, _ := v.GetInnerRect()
		switch inside := v.InRect(x, y); {
		case action == tview.MouseLeftDown && inside:
			focus(v)
			v.ask(func(*request) {
				v.selection = selection{anchor: v.shown.cellAt(x-left, y-top), dragging: len(v.shown.rows) > 0}
			})
			return true, v
		case action == tview.MouseMove:
			v.drag(x-left, y-top)
			return true, v
		case action == tview.MouseLeftUp:
			v.ask(func(r *request) { v.selection.dragging, r.hold = false, false })
		case action == tview.MouseScrollUp && inside:
			v.Scroll(-wheelRows)
		case action == tview.MouseScrollDown && inside:
			v.Scroll(wheelRows)
		default:
			return false, nil
		}
		return true, nil
	})
}

// drag extends the selection, and scrolls if the pointer is above or below the pane.
func (v *View) drag(x, y int) {
	v.ask(func(r *request) {
		s := &v.selection
		if !s.dragging {
			return
		}
		s.head = v.shown.cellAt(x, y)
		s.made = s.made || s.head.at != s.anchor.at
		r.hold = s.made
		r.scroll += min(y, 0) + max(y-r.height+1, 0)
	})
}

// Deselect drops the selection, and reports whether there was one.
func (v *View) Deselect() (was bool) {
	v.ask(func(r *request) { was, v.selection, r.hold = v.selection.made, selection{}, false })
	return was
}
