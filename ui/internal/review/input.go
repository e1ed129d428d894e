package review

import (
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

func ignoreFocus(tview.Primitive) {}

// Key implements dialog.Content.
func (s *Screen) Key(event *tcell.EventKey) {
	key := action.KeyName(event)
	if key == " " {
		key = "Space"
	} else if event.Key() == tcell.KeyLF {
		key = "Ctrl-J"
	}
	s.message, s.decision.refused = widget.Span{}, false
	if s.mode == reading && s.listFocused && s.listKey(event) {
		return
	}
	if a, bound := s.Actions().Find(key, action.Everywhere); bound {
		if why := a.DisabledReason(); why != "" {
			s.Warn(a.Name + ": " + why)
		} else {
			a.Do()
		}
		return
	}
	if event.Key() == tcell.KeyRune {
		s.leaveChoices()
	}
	input, onValue := s.focusedInput()
	switch {
	case s.busy():
	case s.mode == reading, event.Key() == tcell.KeyPgUp, event.Key() == tcell.KeyPgDn:
		s.pageKey(event)
	case s.mode == searching:
		s.search.Key(event)
	case onValue:
		if input.Choices == nil && s.decision.value.Key(event) {
			s.setValue(input.Name, s.decision.value.Text())
		}
	case !widget.IsShortcut(event):
		s.text.InputHandler()(event, ignoreFocus)
	}
}

// leaveChoices moves the focus to the note from a value that takes no text, so that what is typed there is not lost.
func (s *Screen) leaveChoices() {
	if input, onValue := s.focusedInput(); onValue && input.Choices != nil {
		s.focusField(len(s.gate.Ask))
	}
}

func (s *Screen) pageKey(event *tcell.EventKey) {
	if view := s.page().view; view != nil {
		view.Key(event)
	} else if !s.summary.Key(event) {
		s.summary.Scroll(rowsForLetter(event))
	}
}

// rowsForLetter returns 1 for j, -1 for k and 0 for any other key.
func rowsForLetter(event *tcell.EventKey) int {
	return map[string]int{"j": 1, "k": -1}[action.KeyName(event)]
}

// Paste implements dialog.Content.
func (s *Screen) Paste(text string) {
	s.leaveChoices()
	input, onValue := s.focusedInput()
	switch {
	case s.busy(), s.mode == reading:
	case s.mode == searching:
		s.search.Paste(text)
	case onValue:
		if s.decision.value.Paste(strings.ReplaceAll(text, "\n", " ")) {
			s.setValue(input.Name, s.decision.value.Text())
		}
	default:
		s.text.PasteHandler()(strings.ReplaceAll(text, "\r\n", "\n"), ignoreFocus)
	}
}

// Mouse implements dialog.Content.
func (s *Screen) Mouse(what tview.MouseAction, x, y int) {
	pressed := what == tview.MouseLeftDown
	if pressed {
		s.message = widget.Span{}
	}
	switch view := s.page().view; {
	case pressed && s.clickAreas.Click(x, y), s.busy():
	case (s.mode == commenting || s.mode == deciding) && s.text.InRect(x, y):
		if pressed {
			s.decision.focus = len(s.gate.Ask)
			event := tcell.NewEventMouse(x, y, tcell.Button1, tcell.ModNone)
			s.text.MouseHandler()(what, event, ignoreFocus)
			s.text.MouseHandler()(tview.MouseLeftUp, event, ignoreFocus)
		}
	case s.mode != commenting && len(s.pages) > 1 && s.listMouse(what, x, y):
	case view == nil:
		s.summary.Mouse(what, x, y)
	case view.Mouse(what, x, y) && pressed:
		s.listFocused = false
	}
}

// editText starts the editor on a text. It calls changed, and saves the draft, after each edit.
func (s *Screen) editText(text, placeholder string, changed func(text string)) {
	area := tview.NewTextArea().SetPlaceholder(placeholder)
	area.SetRect(0, 0, 80, mostEditorRows) // tview needs a size to move the cursor, even before the first draw.
	area.SetText(text, true).SetChangedFunc(func() {
		changed(area.GetText())
		s.saveDraft()
	})
	s.text = area
}

func (s *Screen) newLineAction() action.Action {
	return command("New line", "New line", func() { s.text.PasteHandler()("\n", ignoreFocus) }, "Ctrl-J", "Alt-Enter", "Shift-Enter")
}
