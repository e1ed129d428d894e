package edit

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/code"
	"github.com/loopdesk/loopdesk/ui/internal/langhelp"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// messageRows are always kept free, so that the text stays still as messages come and go.
const messageRows = 2

// textView is the Loop tab: the open files if there are several, the editor, and under it the problem at the cursor.
type textView struct {
	*code.Pane
	theme    *themes.Theme
	problems *problems
	message  widget.Rect
	strip    func() []label
	top      widget.Rect // of the strip
	find     *finder
	helper   *langhelp.Helper
	spots    widget.Spots
}

func (t *textView) SetRect(x, y, width, height int) {
	t.top = widget.Rect{X: x, Y: y, W: width, H: min(len(t.strip())-1, 1)}
	t.Pane.SetRect(x, y+t.top.H, width, height-t.top.H-messageRows)
	t.message = widget.Rect{X: x, Y: y + height - messageRows, W: width, H: messageRows}
}

func (t *textView) Draw(screen tcell.Screen) {
	t.drawStrip(screen)
	t.Pane.Draw(screen)
	t.helper.Draw(screen)
	help, completing := t.helper.Help()
	if t.find.open {
		t.find.draw(widget.Pen{Screen: screen, Theme: t.theme, Ground: themes.Dialog}, t.message)
	} else if d, ok := t.problems.at(t.Cursor()); ok && !completing {
		pen := widget.Pen{Screen: screen, Theme: t.theme, Ground: themes.Dialog}
		pen.Fill(t.message)
		role, mark := severity(d)
		pen.Paragraph(t.message.Inset(1, 0), widget.Wrapped(role, mark+t.problems.place(d)+" "+sentence(d), t.message.W-2))
	} else {
		pen := widget.Pen{Screen: screen, Theme: t.theme, Ground: themes.Text}
		pen.Paragraph(t.message.Inset(1, 0), widget.Wrapped(themes.Dim, help, t.message.W-2))
	}
}

func (t *textView) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	if t.find.open {
		return widget.Keys(t.find.key)
	}
	return t.Pane.InputHandler()
}

func (t *textView) PasteHandler() func(string, func(tview.Primitive)) {
	if t.find.open {
		return func(text string, _ func(tview.Primitive)) { t.find.paste(text) }
	}
	return t.Pane.PasteHandler()
}

// grab gives a key to the language help, unless the search has the keyboard.
func (t *textView) grab(event *tcell.EventKey) bool { return !t.find.open && t.helper.Key(event) }

func (t *textView) MouseHandler() widget.MouseHandler {
	return func(what tview.MouseAction, event *tcell.EventMouse, focus func(tview.Primitive)) (bool, tview.Primitive) {
		if what == tview.MouseLeftDown && t.spots.Click(event.Position()) {
			return true, nil
		}
		if what == tview.MouseLeftDown && t.find.open {
			if t.message.Has(event.Position()) {
				t.find.spots.Click(event.Position())
				return true, nil
			}
			t.find.close()
		}
		return t.Pane.MouseHandler()(what, event, focus)
	}
}
