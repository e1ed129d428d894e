package conversation

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

const (
	mostBoxRows     = 5
	mostMessageRows = 3
)

// Box is the text input in which a person writes a message.
type Box struct{ input *tview.TextArea }

// NewBox returns an empty box.
func NewBox() *Box {
	b := &Box{input: tview.NewTextArea()}
	b.input.SetRect(0, 0, 80, mostBoxRows) // tview needs a size to move the cursor, even before the first draw.
	return b
}

// Text returns what is written in the box.
func (b *Box) Text() string { return b.input.GetText() }

// SetText replaces what is written in the box.
func (b *Box) SetText(text string) { b.input.SetText(text, true) }

// Insert adds text at the cursor.
func (b *Box) Insert(text string) {
	b.input.PasteHandler()(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), func(tview.Primitive) {})
}

// Key edits the text.
func (b *Box) Key(event *tcell.EventKey) {
	if !widget.IsShortcut(event) {
		b.input.InputHandler()(event, func(tview.Primitive) {})
	}
}

// Height returns the number of rows that the box takes at a width.
func (b *Box) Height(width int) int {
	_, _, row, _ := b.input.GetCursor()
	return min(max(len(paint.Wrap(b.Text(), max(width, 1))), row+1), mostBoxRows)
}

// Draw draws the box, with the placeholder while it is empty.
func (b *Box) Draw(pen widget.Pen, area widget.Rect, placeholder string, focused bool) {
	// tview scrolls by the height of the previous frame, which would hide the first rows of a text that has just grown.
	_, _, row, _ := b.input.GetCursor()
	b.input.SetOffset(max(row-area.H+1, 0), 0).SetPlaceholder(tview.Escape(placeholder))
	b.input.SetTextStyle(pen.Theme.Style(themes.Text)).SetPlaceholderStyle(pen.Theme.Style(themes.Dim))
	b.input.SetSelectedStyle(pen.Theme.Style(themes.Selection)).SetRect(area.X, area.Y, area.W, area.H)
	b.input.Blur()
	if focused {
		b.input.Focus(func(tview.Primitive) {})
	}
	b.input.Draw(pen.Screen)
}

// MessageRows returns a row for each message that is queued or, if none is, for the last one that the visit got.
func MessageRows(snap engine.Snapshot, visit *engine.Visit) (rows []widget.Row) {
	waiting := widget.Styled(themes.Waiting, "◷ queued ")
	if snap.Finished() {
		waiting = widget.Styled(themes.Error, "✗ not delivered ")
	}
	var delivered []widget.Row
	for _, m := range snap.Messages {
		text := m.Text[:min(len(m.Text), previewBytes)]
		if m.DeliveredTo == 0 {
			rows = append(rows, slices.Clone(waiting).Add(themes.Text, display.Join(": ", m.Node, text)))
		} else if visit != nil && m.DeliveredTo == visit.Index {
			delivered = []widget.Row{widget.Styled(themes.OK, "✓ delivered ").Add(themes.Dim, text)}
		}
	}
	if len(rows) == 0 {
		return delivered
	}
	if hidden := len(rows) - mostMessageRows + 1; hidden > 1 {
		return append([]widget.Row{waiting.Add(themes.Dim, widget.Count(hidden, "earlier message"))}, rows[hidden:]...)
	}
	return rows
}
