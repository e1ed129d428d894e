package rehearsal

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// minTwoColumnWidth is the smallest width at which the list is drawn beside the text instead of below it.
const minTwoColumnWidth = 96

// listDetail shows a list and a text. PgUp and PgDn scroll the text, and the other keys move in the list.
type listDetail struct {
	*tview.Box
	theme  *themes.Theme
	list   widget.List
	detail widget.Pager
}

func (l *listDetail) draw(pen widget.Pen, area widget.Rect, title string, row func(index, width int) widget.Row) {
	list, text := area, area
	switch {
	case l.list.Len == 0:
		list = widget.Rect{}
	case area.W >= minTwoColumnWidth:
		list.W = area.W * 2 / 5
		text.X, text.W = area.X+list.W+1, area.W-list.W-1
		pen.VerticalLine(area.X+list.W, area.Y, area.H, themes.Border)
	default:
		list.H = min(l.list.Len+1, area.H*2/3)
		text.H -= list.H
		list.Y += text.H
	}
	l.detail.Draw(pen, text.Inset(1, 0))
	if list.H > 0 {
		pen.Row(list.X+1, list.Y, list.W-2, widget.Section(title, list.W-2))
		list.Y, list.H = list.Y+1, list.H-1
		l.list.Draw(pen, list, l.HasFocus(), row)
	}
}

func (l *listDetail) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	return widget.Keys(func(event *tcell.EventKey) {
		if key := event.Key(); key == tcell.KeyPgUp || key == tcell.KeyPgDn {
			l.detail.Key(event)
		} else {
			l.list.Key(event)
		}
	})
}

func (l *listDetail) MouseHandler() widget.MouseHandler {
	return widget.Mouse(func(mouseAction tview.MouseAction, x, y int) {
		if !l.detail.Mouse(mouseAction, x, y) {
			l.list.Mouse(mouseAction, x, y)
		}
	})
}
