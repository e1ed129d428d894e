package edit

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/code"
	"github.com/loopdesk/loopdesk/ui/internal/langhelp"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// messageRows is the number of rows below the text that are reserved for messages, so that the text does not move when
// one appears.
const messageRows = 2

// textView is the Loop tab. It shows the file bar if several files are open, then the editor, and then the search bar,
// the problem at the cursor or a line of help.
type textView struct {
	*code.Pane
	theme       *themes.Theme
	problems    *problemsView
	messageArea widget.Rect
	fileLabels  func() []fileLabel
	fileBar     widget.Rect // empty while only one file is open
	find        *findBar
	helper      *langhelp.Helper
	clickAreas  widget.ClickAreas
}

func (t *textView) SetRect(x, y, width, height int) {
	t.fileBar = widget.Rect{X: x, Y: y, W: width, H: min(len(t.fileLabels())-1, 1)}
	t.Pane.SetRect(x, y+t.fileBar.H, width, height-t.fileBar.H-messageRows)
	t.messageArea = widget.Rect{X: x, Y: y + height - messageRows, W: width, H: messageRows}
}

func (t *textView) Draw(screen tcell.Screen) {
	t.drawFileBar(screen)
	t.Pane.Draw(screen)
	t.helper.Draw(screen)
	help, hidesProblem := t.helper.Help()
	if t.find.open {
		t.find.draw(widget.Pen{Screen: screen, Theme: t.theme, Background: themes.Dialog}, t.messageArea)
	} else if d, ok := t.problems.at(t.Cursor()); ok && !hidesProblem {
		pen := widget.Pen{Screen: screen, Theme: t.theme, Background: themes.Dialog}
		pen.Fill(t.messageArea)
		role, mark := severityStyle(d)
		pen.Paragraph(t.messageArea.Inset(1, 0), widget.Wrapped(role, mark+t.problems.location(d)+" "+fullMessage(d), t.messageArea.W-2))
	} else {
		pen := widget.Pen{Screen: screen, Theme: t.theme, Background: themes.Text}
		pen.Paragraph(t.messageArea.Inset(1, 0), widget.Wrapped(themes.Dim, help, t.messageArea.W-2))
	}
}

func (t *textView) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	if t.find.open {
		return widget.Keys(t.find.handleKey)
	}
	return t.Pane.InputHandler()
}

func (t *textView) PasteHandler() func(string, func(tview.Primitive)) {
	if t.find.open {
		return func(text string, _ func(tview.Primitive)) { t.find.paste(text) }
	}
	return t.Pane.PasteHandler()
}

// interceptKey offers a key to the language help, unless the search bar is open. The help works at one place, so with
// several cursors it gets no keys, and asking for a completion leaves only the main one.
func (t *textView) interceptKey(event *tcell.EventKey) bool {
	if t.hasSeveralCursors() && event.Key() == tcell.KeyCtrlSpace {
		t.KeepMainCursor()
	}
	return !t.find.open && !t.hasSeveralCursors() && t.helper.Key(event)
}

func (t *textView) hasSeveralCursors() bool { return len(t.Buffer().Carets()) > 1 }

func (t *textView) MouseHandler() widget.MouseHandler {
	return func(mouseAction tview.MouseAction, event *tcell.EventMouse, focus func(tview.Primitive)) (bool, tview.Primitive) {
		if mouseAction == tview.MouseLeftDown && t.clickAreas.Click(event.Position()) {
			return true, nil
		}
		if mouseAction == tview.MouseLeftDown && t.find.open {
			if t.messageArea.Contains(event.Position()) {
				t.find.clickAreas.Click(event.Position())
				return true, nil
			}
			t.find.close()
		}
		return t.Pane.MouseHandler()(mouseAction, event, focus)
	}
}
