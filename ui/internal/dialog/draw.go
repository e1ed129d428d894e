package dialog

import (
	"slices"

	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Draw shows the box in the middle of within, no taller than it needs.
func (b *Box) Draw(pen widget.Pen, within widget.Rect) {
	pen = pen.On(themes.Dialog)
	width := b.width
	if width > within.W-6 { // Too narrow a margin would show only scraps of what is behind.
		width = within.W
	}
	notes := b.notes(width - 6)
	notes = notes[:min(len(notes), within.H/3)]
	field := min(len(b.label), 1)
	choices := min(b.choices.Len, within.H/2, max(within.H-4-spaced(field)-spaced(len(notes)), 1))
	below := spaced(choices) + spaced(field) + spaced(len(notes))
	body := max(min(b.body.Height(width-6), within.H-4-below), 0)
	height := 3 + spaced(body) + below
	frame := widget.Rect{X: within.X + (within.W-width)/2, Y: within.Y + max(within.H-height, 0)/3, W: width, H: height}
	pen.Fill(frame)
	pen.Border(frame, themes.BorderFocused)
	pen.Row(frame.X+2, frame.Y, width-4, widget.Styled(themes.Title, " "+b.title+" "))
	b.spots = nil
	b.spots.Hints(pen, frame.X+2, frame.Y+height-1, width-4, slices.Concat(b.Extra, b.buttons).Hints())

	x, y, w := frame.X+3, frame.Y+2, width-6
	b.body.Draw(pen, widget.Rect{X: x, Y: y, W: w, H: body})
	y += spaced(body)
	b.choices.Draw(pen, widget.Rect{X: x - 1, Y: y, W: w + 1, H: choices}, true, b.choice)
	y += spaced(choices)
	pen.Screen.HideCursor()
	if field > 0 {
		b.drawField(pen, x, y, w)
	}
	for i, row := range notes {
		pen.Row(x, y+spaced(field)+i, w, row)
	}
}

// notes are the rows at the foot of the box.
func (b *Box) notes(width int) []widget.Row {
	switch {
	case b.busy:
		return widget.Wrapped(themes.Dim, "◷ Checking…", width)
	case b.refusal != "":
		return widget.Wrapped(themes.Error, "✗ "+b.refusal, width)
	case b.remark != nil:
		return []widget.Row{b.remark}
	case b.about != "":
		return widget.Wrapped(themes.Dim, b.about, width)
	}
	return nil
}

func (b *Box) drawField(pen widget.Pen, x, y, width int) {
	used := pen.Row(x, y, width/2, widget.Styled(themes.Accent, b.label+" "))
	b.field.SetFieldStyle(pen.Theme.Style(themes.Text))
	b.field.SetPlaceholderStyle(pen.Theme.Style(themes.Dim))
	b.field.SetRect(x+used, y, width-used, 1)
	b.field.Focus(func(tview.Primitive) {})
	b.field.Draw(pen.Screen)
}

// spaced is the height of a part with the blank row below it.
func spaced(rows int) int { return rows + min(rows, 1) }
