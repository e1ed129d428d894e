package widget

import (
	"strings"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
)

// Spots are the places of a frame that can be clicked. Empty them at the start of each draw.
type Spots []spot

type spot struct {
	area Rect
	do   func()
}

// Row draws a row that calls do when clicked, and returns the cells it used.
func (s *Spots) Row(pen Pen, x, y, width int, row Row, do func()) int {
	used := pen.Row(x, y, width, row)
	*s = append(*s, spot{Rect{x, y, used, 1}, do})
	return used
}

// Hint is an action as "F5 Run".
func Hint(a action.Action) Row {
	return Styled(themes.Accent, " "+strings.Replace(a.Keys[0], "Ctrl-", "^", 1)).Add(themes.Dim, " "+a.Hint+" ")
}

// Hints draws actions side by side. Where they do not all fit, the last two are kept.
func (s *Spots) Hints(pen Pen, x, y, width int, actions action.Table) {
	rows, need := make([]Row, len(actions)), 0
	for i, a := range actions {
		rows[i] = Hint(a)
		need += rows[i].Width()
	}
	for i := len(rows) - 3; i >= 0 && need > width; i-- {
		need, rows[i] = need-rows[i].Width(), nil
	}
	for i, row := range rows {
		used := s.Row(pen, x, y, width, row, actions[i].Do)
		x, width = x+used, width-used
	}
}

// Click does what is at a cell, and reports whether anything is.
func (s *Spots) Click(x, y int) bool {
	for _, spot := range *s {
		if spot.area.Has(x, y) {
			spot.do()
			return true
		}
	}
	return false
}
