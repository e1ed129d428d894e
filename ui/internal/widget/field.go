package widget

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
)

// Field is a one-line text input for a search bar.
type Field struct {
	// Preselected marks the text as left over from an earlier search. It is shown selected, typing replaces it,
	// and Backspace or Delete removes it.
	Preselected bool

	input *tview.InputField
}

// NewField makes an empty field.
func NewField() *Field {
	f := &Field{input: tview.NewInputField()}
	f.input.SetRect(0, 0, 80, 1) // tview needs a width to move the cursor, even before the first draw.
	return f
}

// Text returns the field's text.
func (f *Field) Text() string { return f.input.GetText() }

// SetText replaces the field's text.
func (f *Field) SetText(text string) { f.input.SetText(text) }

// Key edits the text, and reports whether that changed it.
func (f *Field) Key(event *tcell.EventKey) bool {
	replaces := slices.Contains([]tcell.Key{tcell.KeyRune, tcell.KeyBackspace, tcell.KeyBackspace2, tcell.KeyDelete}, event.Key())
	return !IsShortcut(event) && f.applyEdit(replaces, func() { f.input.InputHandler()(event, func(tview.Primitive) {}) })
}

// Paste inserts the first line of text, and reports whether that changed the field.
func (f *Field) Paste(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	return f.applyEdit(true, func() { f.input.PasteHandler()(line, func(tview.Primitive) {}) })
}

func (f *Field) applyEdit(replaces bool, edit func()) bool {
	before := f.Text()
	if f.Preselected && replaces {
		f.SetText("")
	}
	f.Preselected = false
	edit()
	return f.Text() != before
}

// Draw draws the field, with a cursor if it is focused.
func (f *Field) Draw(pen Pen, x, y, width int, focused bool) {
	role := themes.Text
	if f.Preselected && f.Text() != "" {
		role = themes.Selection
	}
	f.input.Blur()
	if focused {
		f.input.Focus(func(tview.Primitive) {})
	}
	f.input.SetFieldStyle(pen.Theme.Style(role)).SetRect(x, y, width, 1)
	f.input.Draw(pen.Screen)
}

// IsShortcut reports whether a key is a character pressed with Ctrl, such as Ctrl-1. tview's fields would type it.
func IsShortcut(event *tcell.EventKey) bool {
	return event.Key() == tcell.KeyRune && event.Modifiers()&tcell.ModCtrl != 0
}
