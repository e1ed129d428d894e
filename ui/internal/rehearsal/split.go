package rehearsal

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// besideWidth is the least width at which a list stands beside its text, not under it.
const besideWidth = 96

// split is a list with a text. PgUp and PgDn scroll the text, and the other keys move in the list.
type split struct {
	*tview.Box
	theme  *themes.Theme
	list   widget.List
	detail widget.Pager
}

func (s *split) draw(pen widget.Pen, area widget.Rect, title string, row func(index, width int) widget.Row) {
	list, text := area, area
	switch {
	case s.list.Len == 0:
		list = widget.Rect{}
	case area.W >= besideWidth:
		list.W = area.W * 2 / 5
		text.X, text.W = area.X+list.W+1, area.W-list.W-1
		pen.Upright(area.X+list.W, area.Y, area.H, themes.Border)
	default:
		list.H = min(s.list.Len+1, area.H*2/3)
		text.H -= list.H
		list.Y += text.H
	}
	s.detail.Draw(pen, text.Inset(1, 0))
	if list.H > 0 {
		pen.Row(list.X+1, list.Y, list.W-2, widget.Section(title, list.W-2))
		list.Y, list.H = list.Y+1, list.H-1
		s.list.Draw(pen, list, s.HasFocus(), row)
	}
}

func (s *split) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	return widget.Keys(func(event *tcell.EventKey) {
		if key := event.Key(); key == tcell.KeyPgUp || key == tcell.KeyPgDn {
			s.detail.Key(event)
		} else {
			s.list.Key(event)
		}
	})
}

func (s *split) MouseHandler() widget.MouseHandler {
	return widget.Mouse(func(what tview.MouseAction, x, y int) {
		if !s.detail.Mouse(what, x, y) {
			s.list.Mouse(what, x, y)
		}
	})
}
