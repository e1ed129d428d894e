package workbench

import (
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// ignoreFocus is passed to views as their setFocus function, because only the window may move the focus.
func ignoreFocus(tview.Primitive) {}

// InputHandler sends a key to the open dialog. If there is none, it runs the key's action or passes the key to the
// focused tab.
func (w *Window) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	return func(event *tcell.EventKey, _ func(tview.Primitive)) {
		tab, key := w.layout.focused, action.KeyName(event)
		if !w.visible.admit(event.When(), w.dialogs.Top()) && key != QuitKey {
			return
		}
		w.notice = widget.Span{}
		a, bound := w.actions.Find(key, tab.Name)
		if box := w.dialogs.Top(); box != nil && key != QuitKey {
			w.typedAt = time.Time{} // The next dialog may follow this one at once.
			w.dialogKey(box, event)
			return
		}
		if w.layout.fullScreen != nil {
			w.fullScreenKey(event)
			return
		}
		if !bound || a.Scope == tab.Name {
			w.layout.holdBottom()
			if tab.TakesText {
				w.typedAt = time.Now()
			}
		}
		if tab.InterceptKey != nil && tab.InterceptKey(event) {
			return
		}
		if bound {
			w.runAction(a)
		} else if handle := tab.View.InputHandler(); handle != nil {
			handle(event, ignoreFocus)
		}
	}
}

// dialogKey sends a key to a dialog. Help and the palette work in one that lists its own actions.
func (w *Window) dialogKey(box *dialog.Box, event *tcell.EventKey) {
	switch key, content := action.KeyName(event), box.Content(); {
	case content != nil && key == helpKey:
		w.OpenDialog(dialog.Help(content.Actions()))
	case content != nil && (key == paletteKey || key == secondPaletteKey):
		w.openPalette(content.Actions(), func(a action.Action) {
			if why := a.DisabledReason(); why != "" {
				w.Say(themes.Warning, a.Name+": "+why)
			} else if box.IsOpen() {
				a.Do()
			}
		})
	default:
		box.Key(event)
	}
}

// PasteHandler sends pasted text to the open dialog or the focused tab, so that it is never treated as key presses.
func (w *Window) PasteHandler() func(string, func(tview.Primitive)) {
	return func(text string, _ func(tview.Primitive)) {
		if !w.visible.admit(time.Now(), w.dialogs.Top()) {
			return
		}
		if box := w.dialogs.Top(); box != nil {
			box.Paste(text)
		} else if handle := w.layout.focused.View.PasteHandler(); handle != nil && w.layout.fullScreen == nil {
			w.typedAt = time.Now()
			w.layout.holdBottom()
			handle(text, ignoreFocus)
		}
	}
}

// MouseHandler sends a mouse event to the open dialog or, if there is none, to the view under the pointer.
func (w *Window) MouseHandler() func(tview.MouseAction, *tcell.EventMouse, func(tview.Primitive)) (bool, tview.Primitive) {
	return func(mouseAction tview.MouseAction, event *tcell.EventMouse, _ func(tview.Primitive)) (bool, tview.Primitive) {
		if mouseAction == tview.MouseMove && event.Buttons() == tcell.ButtonNone || !w.visible.admit(event.When(), w.dialogs.Top()) {
			return false, nil
		}
		w.handleMouse(mouseAction, event)
		return true, nil
	}
}

func (w *Window) handleMouse(mouseAction tview.MouseAction, event *tcell.EventMouse) {
	x, y := event.Position()
	pressed := mouseAction == tview.MouseLeftDown
	if pressed {
		w.notice, w.mouseCapture = widget.Span{}, nil
	}
	if box := w.dialogs.Top(); box != nil {
		box.Mouse(mouseAction, x, y)
		return
	}
	if pressed && w.clickAreas.Click(x, y) {
		return
	}
	if fullScreen := w.layout.fullScreen; fullScreen != nil {
		fullScreen.Mouse(mouseAction, x, y)
		return
	}
	if w.layout.drag(mouseAction, x, y) {
		return
	}
	view := w.mouseCapture
	if tab := w.layout.tabAt(x, y); view == nil && tab != nil {
		view = tab.View
		if pressed {
			w.layout.holdBottom()
			w.layout.focus(tab)
		}
	}
	if view != nil {
		_, w.mouseCapture = view.MouseHandler()(mouseAction, event, ignoreFocus)
	}
}
