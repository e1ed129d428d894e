package widget

import (
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
)

// Field is the one line of a search bar.
type Field struct {
	// Offered marks the text as that of an earlier search: it shows as selected, and typing replaces it.
	Offered bool

	input *tview.InputField
}

// NewField makes an empty field.
func NewField() *Field {
	f := &Field{input: tview.NewInputField()}
	f.input.SetRect(0, 0, 80, 1) // A field moves its cursor by a width, also before its first draw.
	return f
}

// Text is what the field holds.
func (f *Field) Text() string { return f.input.GetText() }

// SetText replaces what the field holds.
func (f *Field) SetText(text string) { f.input.SetText(text) }

// Key edits the text, and reports whether that changed it.
func (f *Field) Key(event *tcell.EventKey) bool {
	return f.change(event.Key() == tcell.KeyRune, func() { f.input.InputHandler()(event, func(tview.Primitive) {}) })
}

// Paste inserts the first line of text, and reports whether that changed the field.
func (f *Field) Paste(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	return f.change(true, func() { f.input.PasteHandler()(line, func(tview.Primitive) {}) })
}

func (f *Field) change(inserts bool, edit func()) bool {
	before := f.Text()
	if f.Offered && inserts {
		f.SetText("")
	}
	f.Offered = false
	edit()
	return f.Text() != before
}

// Draw shows the field, with its cursor if it has the keys.
func (f *Field) Draw(pen Pen, x, y, width int, focused bool) {
	role := themes.Text
	if f.Offered && f.Text() != "" {
		role = themes.Selection
	}
	f.input.Blur()
	if focused {
		f.input.Focus(func(tview.Primitive) {})
	}
	f.input.SetFieldStyle(pen.Theme.Style(role)).SetRect(x, y, width, 1)
	f.input.Draw(pen.Screen)
}
