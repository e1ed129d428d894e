package workbench

import (
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/ui/internal/action"
)

// No border comes nearer than this to the window's edge.
const minPaneWidth, minPaneHeight = 24, 6

// A key moves a border this far.
const columnStep, rowStep = 4, 2

// borders returns the width of the left column and the height of the upper row in the current layout.
func (l *layout) borders() (left, upper int) {
	shares := l.sizes.of(l.current)
	return l.limitWidth(int(shares.Left * float64(l.bounds.W))), l.limitHeight(int(shares.Upper * float64(l.bounds.H)))
}

func (l *layout) limitWidth(left int) int {
	return min(max(left, minPaneWidth), l.bounds.W-minPaneWidth)
}

func (l *layout) limitHeight(upper int) int {
	return min(max(upper, minPaneHeight), l.bounds.H-minPaneHeight)
}

// setLeft and setUpper aim at the middle of a cell, so that rounding gives that cell back.
func (l *layout) setLeft(left int) {
	l.sizes.of(l.current).Left = (float64(l.limitWidth(left)) + 0.5) / float64(l.bounds.W)
}

func (l *layout) setUpper(upper int) {
	l.sizes.of(l.current).Upper = (float64(l.limitHeight(upper)) + 0.5) / float64(l.bounds.H)
}

func (l *layout) whyNoBorders() string {
	if l.singlePane() {
		return "only one pane is on show"
	}
	return ""
}

func (l *layout) whyNoLowerPane() string {
	if !l.singlePane() && l.current == Writing && !l.bottom.open {
		return "the bottom pane is closed"
	}
	return l.whyNoBorders()
}

func (l *layout) borderActions() action.Table {
	sideways := func(columns int) func() {
		return func() {
			left, _ := l.borders()
			l.setLeft(left + columns)
			l.sizes.save()
		}
	}
	downwards := func(rows int) func() {
		return func() {
			_, upper := l.borders()
			l.setUpper(upper + rows)
			l.sizes.save()
		}
	}
	return action.Table{
		{Name: "Move the border left", Keys: []string{"Alt-<"}, Disabled: l.whyNoBorders, Do: sideways(-columnStep)},
		{Name: "Move the border right", Keys: []string{"Alt->"}, Disabled: l.whyNoBorders, Do: sideways(columnStep)},
		{Name: "Make the lower pane taller", Keys: []string{"Alt-+", "Alt-="}, Disabled: l.whyNoLowerPane, Do: downwards(-rowStep)},
		{Name: "Make the lower pane shorter", Keys: []string{"Alt--"}, Disabled: l.whyNoLowerPane, Do: downwards(rowStep)},
		{Name: "Reset the sizes of the panes", Do: func() { l.sizes.reset() }},
	}
}

// drag moves the border between panes, and reports whether the mouse is dragging it.
func (l *layout) drag(mouseAction tview.MouseAction, x, y int) bool {
	if mouseAction == tview.MouseLeftDown {
		l.dragging = l.grabBorder(x-l.bounds.X, y-l.bounds.Y)
	}
	if l.dragging == nil {
		return false
	}
	switch mouseAction {
	case tview.MouseMove:
		l.dragging(x-l.bounds.X, y-l.bounds.Y)
	case tview.MouseLeftUp:
		l.dragging = nil
		l.sizes.save()
	default:
	}
	return true
}

// grabBorder returns what moves the border at a cell, or nil if there is none. Cells count from the corner of the panes.
// A border is two cells thick, and the one that was grabbed stays under the pointer.
func (l *layout) grabBorder(grabX, grabY int) func(x, y int) {
	if l.singlePane() || grabY < 0 || grabY >= l.bounds.H {
		return nil
	}
	left, _ := l.borders()
	upper, watching := l.frames[Right].H, l.current == Watching
	switch {
	case (grabX == left || grabX == left-1) && (watching || grabY < upper-1):
		return func(x, _ int) { l.setLeft(left + x - grabX) }
	case (grabY == upper || grabY == upper-1) && (!watching || grabX < left):
		return func(_, y int) {
			if l.whyNoLowerPane() != "" {
				l.focus(l.front[Bottom]) // Pulling at a closed pane opens it.
			}
			l.setUpper(upper + y - grabY)
		}
	}
	return nil
}
