package workbench

import (
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// keepFocus is what views get for setFocus: the shell alone moves the focus.
func keepFocus(tview.Primitive) {}

// InputHandler sends a key to the dialog, or else to its action, or else to the focused tab.
func (s *Window) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	return func(event *tcell.EventKey, _ func(tview.Primitive)) {
		s.notice = widget.Span{}
		tab, key := s.layout.focused, action.KeyName(event)
		a, bound := s.actions.Find(key, tab.Name)
		if box := s.dialogs.Top(); box != nil && key != QuitKey {
			s.typedAt = time.Time{} // The next dialog may follow this one at once.
			box.Key(event)
			return
		}
		if s.layout.cover != nil {
			s.coverKey(event)
			return
		}
		if tab.TakesText && (!bound || a.Scope == tab.Name) {
			s.typedAt = time.Now()
		}
		if tab.Grab != nil && tab.Grab(event) {
			return
		}
		if bound {
			s.do(a)
		} else if handle := tab.View.InputHandler(); handle != nil {
			handle(event, keepFocus)
		}
	}
}

// PasteHandler sends pasted text to the dialog or the focused tab, so that it never acts as keys.
func (s *Window) PasteHandler() func(string, func(tview.Primitive)) {
	return func(text string, _ func(tview.Primitive)) {
		if box := s.dialogs.Top(); box != nil {
			box.Paste(text)
		} else if handle := s.layout.focused.View.PasteHandler(); handle != nil && s.layout.cover == nil {
			s.typedAt = time.Now()
			handle(text, keepFocus)
		}
	}
}

// MouseHandler sends the mouse to the dialog, or else to what is under it.
func (s *Window) MouseHandler() func(tview.MouseAction, *tcell.EventMouse, func(tview.Primitive)) (bool, tview.Primitive) {
	return func(what tview.MouseAction, event *tcell.EventMouse, _ func(tview.Primitive)) (bool, tview.Primitive) {
		if what == tview.MouseMove && event.Buttons() == tcell.ButtonNone {
			return false, nil
		}
		s.mouse(what, event)
		return true, nil
	}
}

func (s *Window) mouse(what tview.MouseAction, event *tcell.EventMouse) {
	x, y := event.Position()
	pressed := what == tview.MouseLeftDown
	if pressed {
		s.notice, s.captured = widget.Span{}, nil
	}
	if box := s.dialogs.Top(); box != nil {
		box.Mouse(what, x, y)
		return
	}
	if pressed && s.spots.Click(x, y) {
		return
	}
	if cover := s.layout.cover; cover != nil {
		cover.Mouse(what, x, y)
		return
	}
	if s.layout.drag(what, x, y) {
		return
	}
	view := s.captured
	if tab := s.layout.tabAt(x, y); view == nil && tab != nil {
		view = tab.View
		if pressed {
			s.layout.focus(tab)
		}
	}
	if view != nil {
		_, s.captured = view.MouseHandler()(what, event, keepFocus)
	}
}
