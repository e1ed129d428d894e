package dialog

import (
	"slices"

	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Draw draws the dialog centred in within, no taller than its content needs.
func (b *Box) Draw(pen widget.Pen, within widget.Rect) {
	if b.content != nil {
		b.content.Draw(pen, within)
		return
	}
	pen = pen.On(themes.Dialog)
	width := b.width
	if width > within.W-6 { // A narrower margin would show only fragments of the panes behind it.
		width = within.W
	}
	notes := b.statusRows(width - 6)
	notes = notes[:min(len(notes), within.H/3)]
	field := min(len(b.fieldLabel), 1)
	if b.area != nil {
		field = min(b.area.height(width-6-b.labelWidth(width-6)), max(within.H/4, 1))
	}
	leastBody := 1 // The choices never crowd out the whole question.
	if b.onBodyRoom == nil {
		leastBody = min(b.body.Height(width-6), 1)
	}
	choices := min(b.choices.Len, within.H/2, max(within.H-4-withGap(leastBody)-withGap(field)-withGap(len(notes)), 1))
	below := withGap(choices) + withGap(field) + withGap(len(notes))
	if b.onBodyRoom != nil {
		b.onBodyRoom(within.H - 4 - below)
	}
	body := max(min(b.body.Height(width-6), within.H-4-below), 0)
	height := 3 + withGap(body) + below
	frame := widget.Rect{X: within.X + (within.W-width)/2, Y: within.Y + max(within.H-height, 0)/3, W: width, H: height}
	pen.Fill(frame)
	pen.Border(frame, themes.BorderFocused)
	pen.Row(frame.X+2, frame.Y, width-4, b.WithItem(widget.Styled(themes.Title, " "+b.title+" "), width/2))
	b.clickAreas = nil
	b.clickAreas.Hints(pen, frame.X+2, frame.Y+height-1, width-4, slices.Concat(b.ExtraButtons, b.buttons).Hints())

	x, y, w := frame.X+3, frame.Y+2, width-6
	b.body.Draw(pen, widget.Rect{X: x, Y: y, W: w, H: body})
	y += withGap(body)
	b.choices.Draw(pen, widget.Rect{X: x - 1, Y: y, W: w + 1, H: choices}, true, b.renderChoice)
	y += withGap(choices)
	pen.Screen.HideCursor()
	if field > 0 {
		b.drawField(pen, widget.Rect{X: x, Y: y, W: w, H: field})
	}
	for i, row := range notes {
		pen.Row(x, y+withGap(field)+i, w, row)
	}
}

// statusRows returns the rows at the bottom of the dialog.
func (b *Box) statusRows(width int) []widget.Row {
	switch {
	case b.busy:
		return widget.Wrapped(themes.Dim, "◷ Checking…", width)
	case b.errorText != "":
		return widget.Wrapped(themes.Error, "✗ "+b.errorText, width)
	case b.askedAgain:
		return widget.Wrapped(themes.Accent, "Press Enter again to confirm.", width)
	case b.status != nil:
		return []widget.Row{b.status}
	case b.description != "":
		return widget.Wrapped(themes.Dim, b.description, width)
	}
	return nil
}

// labelWidth returns the cells that the field's label takes of a row.
func (b *Box) labelWidth(width int) int { return min(paint.Width(b.fieldLabel)+1, width/2) }

func (b *Box) drawField(pen widget.Pen, r widget.Rect) {
	used := b.labelWidth(r.W)
	pen.Row(r.X, r.Y, used, widget.Styled(themes.Accent, b.fieldLabel+" "))
	r.X, r.W = r.X+used, r.W-used
	if b.area != nil {
		b.area.draw(pen, r)
		return
	}
	b.field.SetFieldStyle(pen.Theme.Style(themes.Text))
	b.field.SetPlaceholderStyle(pen.Theme.Style(themes.Dim))
	b.field.SetRect(r.X, r.Y, r.W, 1)
	b.field.Focus(func(tview.Primitive) {})
	b.field.Draw(pen.Screen)
}

// withGap returns the height of a part plus the blank row below it, or 0 if the part is empty.
func withGap(rows int) int { return rows + min(rows, 1) }

// WithItem returns a title followed by the box's item, if it has one, in at most width more cells.
func (b *Box) WithItem(title widget.Row, width int) widget.Row {
	if b.Item == "" {
		return title
	}
	return title.Add(themes.BorderFocused, "─").Add(themes.Accent, paint.Truncate(" for "+b.Item, width-2)+" ")
}
