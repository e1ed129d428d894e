package widget

import (
	"strings"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
)

// ClickAreas records the clickable areas of a frame. Set it to nil at the start of each draw.
type ClickAreas []clickArea

type clickArea struct {
	area Rect
	do   func()
}

// Row draws a row that calls do when clicked, and returns the cells it used.
func (s *ClickAreas) Row(pen Pen, x, y, width int, row Row, do func()) int {
	used := pen.Row(x, y, width, row)
	*s = append(*s, clickArea{Rect{x, y, used, 1}, do})
	return used
}

// Hint formats an action's key and label, such as "F5 Run".
func Hint(a action.Action) Row {
	return Styled(themes.Accent, " "+strings.Replace(a.Keys[0], "Ctrl-", "^", 1)).Add(themes.Dim, " "+a.Hint+" ")
}

// Hints draws the hints of actions in a row. If they do not all fit, it drops some, but never the last two.
func (s *ClickAreas) Hints(pen Pen, x, y, width int, actions action.Table) {
	rows, total := make([]Row, len(actions)), 0
	for i, a := range actions {
		rows[i] = Hint(a)
		total += rows[i].Width()
	}
	for i := len(rows) - 3; i >= 0 && total > width; i-- {
		total, rows[i] = total-rows[i].Width(), nil
	}
	for i, row := range rows {
		used := s.Row(pen, x, y, width, row, actions[i].Do)
		x, width = x+used, width-used
	}
}

// Click calls the handler of the area that contains x, y, and reports whether there is one.
func (s *ClickAreas) Click(x, y int) bool {
	for _, spot := range *s {
		if spot.area.Contains(x, y) {
			spot.do()
			return true
		}
	}
	return false
}
