package dialog

import (
	"maps"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Drafts holds the notes and answers that a user has begun, under names that say where.
// A dialog that is made anew finds its text here.
type Drafts map[string]*textArea

func (d Drafts) named(name string) *textArea {
	if d[name] == nil {
		d[name] = &textArea{input: tview.NewTextArea()}
	}
	return d[name]
}

// Unsent returns the drafts that hold text, in the order of their names.
func (d Drafts) Unsent(run string) (unsent []Unsent) {
	for _, name := range slices.Sorted(maps.Keys(d)) {
		if text := d[name].text(); text != "" {
			unsent = append(unsent, Unsent{Run: run, Place: name, Text: text})
		}
	}
	return unsent
}

// Clear empties the drafts, once they have been sent.
func (d Drafts) Clear() {
	for _, draft := range d {
		draft.clear()
	}
}

// textArea is a text input that grows with its lines.
type textArea struct {
	input *tview.TextArea
	rows  int // how many rows the text needed when it was last measured
}

func (t *textArea) text() string { return strings.TrimSpace(t.input.GetText()) }

func (t *textArea) clear() { t.input.SetText("", true) }

func (t *textArea) insert(text string) {
	t.input.PasteHandler()(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), func(tview.Primitive) {})
}

// newLineButton returns the keys that break a line, since Enter submits a dialog.
func (t *textArea) newLineButton() action.Action {
	newLine := button("Ctrl-J", "New line", func() { t.insert("\n") })
	newLine.Keys = append(newLine.Keys, "Alt-Enter", "Shift-Enter")
	return newLine
}

// key edits the text. It reports false for a key that is left to the dialog, such as Up on the first row.
func (t *textArea) key(event *tcell.EventKey) bool {
	_, _, row, _ := t.input.GetCursor()
	switch key := event.Key(); {
	case key == tcell.KeyUp && row <= 0, key == tcell.KeyDown && t.rows <= 1:
		return false
	case key == tcell.KeyPgUp, key == tcell.KeyPgDn, key == tcell.KeyTab, widget.IsShortcut(event):
		return false
	case key == tcell.KeyLF:
		t.insert("\n")
	default:
		t.input.InputHandler()(event, func(tview.Primitive) {})
	}
	_, _, after, _ := t.input.GetCursor()
	return event.Key() != tcell.KeyDown || after != row
}

// height returns the number of rows that the text and its cursor need at a width.
func (t *textArea) height(width int) int {
	t.rows = len(paint.Wrap(t.input.GetText(), width))
	_, _, row, column := t.input.GetCursor()
	if column >= width {
		row++
	}
	return max(t.rows, row+1)
}

func (t *textArea) draw(pen widget.Pen, area widget.Rect) {
	// tview scrolls by the height of the previous frame, which would hide the first rows of a text that has just grown.
	top, _ := t.input.GetOffset()
	_, _, row, _ := t.input.GetCursor()
	t.input.SetOffset(max(min(top, row, t.height(area.W)-area.H), row-area.H+1, 0), 0)
	t.input.SetTextStyle(pen.Theme.Style(themes.Text)).SetPlaceholderStyle(pen.Theme.Style(themes.Dim))
	t.input.SetSelectedStyle(pen.Theme.Style(themes.Selection)).SetRect(area.X, area.Y, area.W, area.H)
	t.input.Focus(func(tview.Primitive) {})
	t.input.Draw(pen.Screen)
}
