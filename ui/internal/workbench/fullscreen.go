package workbench

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// FullScreen is a view that replaces the panes, such as the start screen. It stays until a tab is shown or an action
// needs the panes.
type FullScreen interface {
	Title() widget.Row
	Actions() action.Table
	Draw(pen widget.Pen, area widget.Rect)
	Key(event *tcell.EventKey)
	Mouse(what tview.MouseAction, x, y int)
}

// ShowFullScreen hides the panes and shows view in their place.
func (w *Window) ShowFullScreen(view FullScreen) { w.layout.fullScreen = view }

// CloseFullScreen closes the full-screen view, if there is one, and shows the panes.
func (w *Window) CloseFullScreen() { w.layout.fullScreen = nil }

func (w *Window) fullScreenKey(event *tcell.EventKey) {
	key := action.KeyName(event)
	if a, own := w.layout.fullScreen.Actions().Find(key, action.Everywhere); own {
		a.Do()
	} else if a, bound := w.actions.Find(key, action.Everywhere); bound {
		w.runAction(a)
	} else {
		w.layout.fullScreen.Key(event)
	}
}
