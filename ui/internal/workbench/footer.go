package workbench

import (
	"slices"

	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// drawFooter draws the actions that are always offered at the right, and as many of the others as fit at the left.
func (w *Window) drawFooter(pen widget.Pen, y, width int) {
	var always, others action.Table
	for _, a := range append(w.actions.In(w.layout.focused.Name), w.actions.In(action.Everywhere)...).Hints() {
		switch {
		case isAlwaysOffered(a):
			always = append(always, a)
		case a.Keys[0] == nextPaneKey && w.layout.singlePane(): // It goes first, since it is the way to reach the hidden panes.
			others = slices.Insert(others, 0, a)
		default:
			others = append(others, a)
		}
	}
	if w.layout.fullScreen != nil {
		others = w.layout.fullScreen.Actions().Hints()
	}
	right := width
	for _, a := range slices.Backward(always) {
		if row := widget.Hint(a); row.Width() <= right {
			right -= row.Width()
			w.clickAreas.Row(pen, right, y, row.Width(), row, a.Do)
		}
	}
	x := 0
	for _, a := range others {
		if row := widget.Hint(a); x+row.Width() <= right {
			x += w.clickAreas.Row(pen, x, y, row.Width(), row, a.Do)
		}
	}
}
