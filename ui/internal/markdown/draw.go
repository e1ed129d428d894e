package markdown

import (
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Draw implements reader.View. The last column of area holds the scroll bar.
func (v *View) Draw(pen widget.Pen, area widget.Rect, focused bool) {
	if area.W <= marginWidth+1 || area.H <= 0 {
		return
	}
	v.area = area
	if width := area.W - marginWidth - 1; width != v.width {
		v.width = width
		v.layout()
	}
	v.top = max(min(v.top, v.cursor, len(v.rows)-area.H), v.cursor-area.H+1, 0)
	current, selection := v.current(), v.Selection()
	for y := range min(area.H, len(v.rows)-v.top) {
		row := v.top + y
		index := v.stopAtRow(row)
		s, rowPen := v.stops[index], pen
		if row >= s.start {
			if v.anchor != nil && !s.isNote && s.place.EndLine >= selection.Line && s.place.Line <= selection.EndLine {
				rowPen = pen.On(themes.Selection)
			} else if index == current && focused {
				rowPen = pen.On(themes.CurrentLine)
			}
			rowPen.Fill(widget.Rect{X: area.X, Y: area.Y + y, W: area.W - 1, H: 1})
			rowPen.Row(area.X, area.Y+y, marginWidth, marginOf(row >= s.changedStart && row < s.changedEnd, index == current, focused))
		}
		rowPen.Row(area.X+marginWidth, area.Y+y, v.width, v.rows[row])
		v.drawMatches(pen, area.Y+y, v.rows[row])
	}
	v.drawScrollBar(pen)
}

func marginOf(changed, isCurrent, focused bool) widget.Row {
	row := widget.Styled(themes.Text, " ")
	if isCurrent && focused {
		row = widget.Styled(themes.Accent, "▌")
	} else if isCurrent {
		row = widget.Styled(themes.Dim, "▌")
	}
	if changed {
		return row.Add(themes.DiffAdded, "+")
	}
	return row
}

func (v *View) drawMatches(pen widget.Pen, y int, row widget.Row) {
	if v.query == nil {
		return
	}
	text := plain(row)
	for _, match := range v.query.FindAllStringIndex(text, -1) {
		x := paint.Width(text[:match[0]])
		paint.Text(pen.Screen, v.area.X+marginWidth+x, y, v.width-x, text[match[0]:match[1]], pen.Theme.Style(themes.SearchMatch))
	}
}

func (v *View) drawScrollBar(pen widget.Pen) {
	area, total := v.area, len(v.rows)
	if total <= area.H {
		return
	}
	x, thumb := area.X+area.W-1, max(area.H*area.H/total, 1)
	pen.VerticalLine(x, area.Y, area.H, themes.Border)
	for i := range thumb {
		pen.Row(x, area.Y+i+v.top*(area.H-thumb)/(total-area.H), 1, widget.Styled(themes.Accent, "┃"))
	}
}
