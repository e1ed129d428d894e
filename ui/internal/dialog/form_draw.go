package dialog

import (
	"slices"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// The measures of a form, in cells.
const (
	formWidth      = 88
	formLabelWidth = 14
	formHelpRows   = 2
	multilineRows  = 3
)

// formRow is one row in the scrolling part of a form.
type formRow struct {
	field int
	cells widget.Row
}

func (f formContent) Draw(pen widget.Pen, window widget.Rect) {
	pen = pen.On(themes.Dialog)
	width := formWidth
	if width > window.W-6 {
		width = window.W
	}
	notes := f.notes(width-4, window.H/3)
	room := max(window.H-4-len(notes), 1)
	rows, start, height := f.rows(width-4, max(room-1, 1))
	room = min(room, len(rows))
	// The frame hangs from a fixed row, so that it does not jump as a field grows.
	frame := widget.Rect{X: window.X + (window.W-width)/2, Y: window.Y, W: width, H: room + len(notes) + 4}
	frame.Y += min(window.H/8, max(window.H-frame.H, 0))
	pen.Fill(frame)
	pen.Border(frame, themes.BorderFocused)
	pen.Row(frame.X+2, frame.Y, width-4, widget.Styled(themes.Title, " "+f.heading+" "))
	pen.Screen.HideCursor()
	f.clicks = nil
	f.clicks.Hints(pen, frame.X+2, frame.Y+frame.H-1, width-4, f.buttons().Hints())
	x, y := frame.X+2, frame.Y+2
	pen.Paragraph(widget.Rect{X: x, Y: y + room + 1, W: width - 4, H: len(notes)}, notes)
	if f.fields == nil {
		return
	}
	f.top = max(min(max(f.top, start+height+1-room), start, len(rows)-room), 0)
	for i, row := range rows[f.top : f.top+room] {
		f.clicks.Row(pen, x, y+i, width-4, row.cells, func() { f.selected = row.field })
	}
	if f.top > 0 {
		pen.Row(x+formLabelWidth, y-1, width-4-formLabelWidth, widget.Styled(themes.Dim, "↑ more"))
	}
	if f.top+room < len(rows) {
		pen.Row(x+formLabelWidth, y+room, width-4-formLabelWidth, widget.Styled(themes.Dim, "↓ more"))
	}
	f.fields[f.selected].drawInput(pen, widget.Rect{X: x + formLabelWidth, Y: y + start - f.top, W: width - 4 - formLabelWidth, H: height})
}

// notes returns the rows below the fields: why the form was refused, and the help for the selected field.
func (f *Form) notes(width, limit int) []widget.Row {
	var notes []widget.Row
	if f.refusal != "" {
		notes = widget.Wrapped(themes.Error, "✗ "+f.refusal, width)
	}
	help := make([]widget.Row, formHelpRows)
	if f.fields == nil || f.sending {
		help[0] = widget.Styled(themes.Dim, "◷ Checking…")
	} else {
		copy(help, widget.Wrapped(themes.Dim, f.fields[f.selected].Help, width))
	}
	notes = append(notes, help...)
	return notes[:min(len(notes), limit)]
}

// rows returns the rows of all fields, and the first row and the height of the selected field's input.
func (f *Form) rows(width, tallest int) (rows []formRow, start, height int) {
	for i, field := range f.fields {
		if field.Heading != "" {
			rows = append(rows, formRow{i, widget.Section(field.Heading, width)})
		}
		mark, labelRole, textRole, lines := " ", themes.Text, themes.Text, field.summary()
		if field.text() == "" {
			textRole = themes.Dim
		}
		if i == f.selected {
			start, height = len(rows), field.area.height(width-formLabelWidth)
			if field.Multiline {
				height = max(height, multilineRows)
			}
			height = min(height, tallest)
			mark, labelRole, lines = "▌", themes.Accent, make([]string, height)
		}
		name := field.Name
		for _, line := range lines {
			label := widget.Styled(labelRole, mark+widget.Pad(name, formLabelWidth-2)+" ")
			rows, name = append(rows, formRow{i, label.Add(textRole, widget.Pad(line, width-formLabelWidth))}), ""
		}
		if i == f.selected && len(field.Choices) > 0 {
			rows = append(rows, formRow{i, field.choiceRow(width)})
		}
	}
	return rows, start, height
}

// choiceRow lists the field's choices. It drops the first ones if the chosen one would be out of sight.
func (f *formField) choiceRow(width int) widget.Row {
	var choices widget.Row
	chosen := slices.Index(f.Choices, f.text())
	for i, choice := range f.Choices {
		if i == chosen {
			choices = choices.Add(themes.Accent, "‹"+choice+"›")
		} else {
			choices = choices.Add(themes.Dim, " "+choice+" ")
		}
	}
	for ; chosen > 0 && choices[:chosen+1].Width() >= width-formLabelWidth; chosen-- {
		choices = choices[1:]
	}
	return append(widget.Styled(themes.Accent, widget.Pad("▌", formLabelWidth-1)), choices...)
}

func (f *formField) drawInput(pen widget.Pen, area widget.Rect) {
	f.area.draw(pen, area)
	pen = pen.On(themes.Text)
	switch text := f.text(); {
	case text == "":
		pen.Row(area.X, area.Y, area.W, widget.Styled(themes.Dim, f.IfEmpty))
	case f.Suggested && text == f.Text && paint.Width(text) < area.W:
		pen.On(themes.Selection).Row(area.X, area.Y, area.W, widget.Styled(themes.Text, text))
	}
}
