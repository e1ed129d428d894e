package workbench

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Cover is a screen that stands in place of the panes, until a tab is shown or an action needs them.
type Cover interface {
	Title() widget.Row
	Actions() action.Table
	Draw(pen widget.Pen, area widget.Rect)
	Key(event *tcell.EventKey)
	Mouse(what tview.MouseAction, x, y int)
}

// Cover hides the panes behind a screen.
func (s *Window) Cover(cover Cover) { s.layout.cover = cover }

// Uncover shows the panes.
func (s *Window) Uncover() { s.layout.cover = nil }

func (s *Window) coverKey(event *tcell.EventKey) {
	key := action.KeyName(event)
	if a, own := s.layout.cover.Actions().Find(key, action.Everywhere); own {
		a.Do()
	} else if a, bound := s.actions.Find(key, action.Everywhere); bound {
		s.do(a)
	} else {
		s.layout.cover.Key(event)
	}
}
