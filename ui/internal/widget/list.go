package widget

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
)

// List is a scrolling list of Len rows, of which the one at index At is selected.
type List struct {
	Len      int
	Selected int
	area     Rect
	top      int
}

// Select moves the selection to the nearest row that exists.
func (l *List) Select(index int) { l.Selected = max(min(index, l.Len-1), 0) }

// Draw draws the rows around the selection. The selected row has a marker and a different background.
func (l *List) Draw(pen Pen, area Rect, focused bool, row func(index, width int) Row) {
	l.Select(l.Selected)
	l.area = area
	l.top = max(min(l.top, l.Selected, l.Len-area.H), l.Selected-area.H+1, 0)
	for i := range min(area.H, l.Len-l.top) {
		pen, y := pen, area.Y+i
		if l.top+i == l.Selected {
			pen = pen.On(themes.CurrentLine)
			if focused {
				pen = pen.On(themes.Selection)
			}
			pen.Fill(Rect{area.X, y, area.W, 1})
			pen.Row(area.X, y, area.W, Styled(themes.Accent, "▌"))
		}
		pen.Row(area.X+1, y, area.W-1, row(l.top+i, area.W-1))
	}
}

// Key moves the selection, and reports whether it handled the key.
func (l *List) Key(event *tcell.EventKey) bool {
	by := rowsForKey(event, l.area.H, l.Len)
	l.Select(l.Selected + by)
	return by != 0
}

// Mouse moves the selection on a click or a turn of the wheel, and reports whether the pointer is on a row.
func (l *List) Mouse(what tview.MouseAction, x, y int) bool {
	index := l.top + y - l.area.Y
	if !l.area.Contains(x, y) || index >= l.Len {
		return false
	}
	if what == tview.MouseLeftDown {
		l.Select(index)
	}
	l.Select(l.Selected + wheelDirection(what))
	return true
}
