package workbench

import (
	"slices"

	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// drawFooter puts the standing actions at the right, and as many of the others as fit at the left.
func (s *Window) drawFooter(pen widget.Pen, y, width int) {
	var standing, others action.Table
	for _, a := range append(s.actions.In(s.layout.focused.Name), s.actions.In(action.Everywhere)...).Hints() {
		switch {
		case isStanding(a):
			standing = append(standing, a)
		case a.Keys[0] == nextPaneKey && s.layout.single(): // The way to the hidden panes must not drop out.
			others = slices.Insert(others, 0, a)
		default:
			others = append(others, a)
		}
	}
	if s.layout.cover != nil {
		others = s.layout.cover.Actions().Hints()
	}
	right := width
	for _, a := range slices.Backward(standing) {
		if row := widget.Hint(a); row.Width() <= right {
			right -= row.Width()
			s.spots.Row(pen, right, y, row.Width(), row, a.Do)
		}
	}
	x := 0
	for _, a := range others {
		if row := widget.Hint(a); x+row.Width() <= right {
			x += s.spots.Row(pen, x, y, row.Width(), row, a.Do)
		}
	}
}
