package output

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
)

const wheelRows = 3

// selection is the range of cells from where a drag began to the pointer. It stays on the same text when the view
// scrolls.
type selection struct {
	anchor, head     cell
	dragging, active bool
}

func (s selection) bounds() (from, to textPos) {
	if s.head.at.before(s.anchor.at) {
		return s.head.at, s.anchor.end()
	}
	return s.anchor.at, s.head.end()
}

func (s selection) contains(c cell) bool {
	from, to := s.bounds()
	return s.active && !c.at.before(from) && c.at.before(to)
}

// MouseHandler scrolls with the wheel and selects by dragging.
func (v *View) MouseHandler() func(tview.MouseAction, *tcell.EventMouse, func(tview.Primitive)) (bool, tview.Primitive) {
	return v.WrapMouseHandler(func(action tview.MouseAction, event *tcell.EventMouse, focus func(tview.Primitive)) (bool, tview.Primitive) {
		x, y := event.Position()
		left, top, _, _ := v.GetInnerRect()
		switch inside := v.InRect(x, y); {
		case action == tview.MouseLeftDown && inside:
			focus(v)
			v.updateRequest(func(*request) {
				v.selection = selection{anchor: v.shown.cellAt(x-left, y-top), dragging: len(v.shown.rows) > 0}
			})
			return true, v
		case action == tview.MouseMove:
			v.drag(x-left, y-top)
			return true, v
		case action == tview.MouseLeftUp:
			v.updateRequest(func(r *request) { v.selection.dragging, r.hold = false, false })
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
	v.updateRequest(func(r *request) {
		s := &v.selection
		if !s.dragging {
			return
		}
		s.head = v.shown.cellAt(x, y)
		s.active = s.active || s.head.at != s.anchor.at
		r.hold = s.active
		r.scroll += min(y, 0) + max(y-r.height+1, 0)
	})
}

// Deselect clears the selection, and reports whether there was one.
func (v *View) Deselect() (hadSelection bool) {
	v.updateRequest(func(r *request) { hadSelection, v.selection, r.hold = v.selection.active, selection{}, false })
	return hadSelection
}
