package diffview

import (
	"cmp"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Draw implements reader.View.
func (v *View) Draw(pen widget.Pen, area widget.Rect, focused bool) {
	if area.W < 2 || area.H < 1 {
		return
	}
	v.resize(area)
	v.scrollTo(v.top)
	pen.Fill(area)
	first, last := v.selected()
	at, end := v.top, v.lastRow(v.bottom().item)
	for y := area.Y; y < area.Y+area.H; y++ {
		r := v.rows(at.item)[at.row]
		for side, c := range r {
			x, width := v.column(side, len(r))
			chosen := first <= at.item && at.item <= last && (len(r) == 1 || v.onLeft == (side == 0))
			drawCell(pen, widget.Rect{X: area.X + x, Y: y, W: width, H: 1}, c, v.mark(at.item, chosen, focused), chosen && focused)
		}
		if at == end {
			break
		}
		at = v.step(at, 1)
	}
	v.drawScrollBar(pen)
}

// resize takes a new area, and keeps the cursor in sight.
func (v *View) resize(area widget.Rect) {
	old := v.area
	v.area = area
	if old.W != area.W {
		clear(v.laidOut)
		v.top.row = min(v.top.row, v.lastRow(v.top.item).row)
		v.cursor.row = min(v.cursor.row, v.lastRow(v.cursor.item).row)
	}
	if v.split != v.wantsSplit() {
		v.rebuild()
	}
	if old.W != area.W || old.H != area.H || v.bottom().before(v.cursor) {
		v.reveal()
	}
}

// mark returns what stands at the left of an item to show the cursor or the range.
func (v *View) mark(item int, chosen, focused bool) widget.Span {
	role := themes.Dim
	if focused {
		role = themes.Accent
	}
	switch {
	case !chosen:
		return widget.Span{}
	case item == v.cursor.item && v.anchor == none:
		return widget.Span{Role: role, Text: "▸"}
	}
	return widget.Span{Role: role, Text: "▌"}
}

func drawCell(pen widget.Pen, area widget.Rect, c cell, mark widget.Span, chosen bool) {
	x, end := area.X, area.X+area.W
	pen = pen.On(cmp.Or(c.background, pen.Background))
	pen.Fill(area)
	pen.Row(x, area.Y, min(area.W, 1), widget.Row{mark})
	x++
	if chosen {
		x += pen.On(themes.Selection).Row(x, area.Y, end-x, widget.Styled(themes.Text, c.numbers))
	} else {
		x += pen.Row(x, area.Y, end-x, widget.Styled(themes.Gutter, c.numbers))
	}
	pen.Row(x, area.Y, end-x, widget.Row{c.sign})
	x += 2
	for _, s := range c.text {
		if s.background == themes.SearchMatch {
			s.role = themes.SearchMatch
		}
		x += pen.On(cmp.Or(s.background, pen.Background)).Row(x, area.Y, end-x, widget.Styled(s.role, s.text))
	}
}

// drawScrollBar draws the bar if some rows are out of sight. It measures in items, because most rows are not laid out.
func (v *View) drawScrollBar(pen widget.Pen) {
	bottom, height := v.bottom(), v.area.H
	atEnd := bottom.item == len(v.items)-1 && bottom == v.lastRow(bottom.item)
	if atEnd && v.top == (position{}) {
		return
	}
	x := v.area.X + v.area.W - 1
	size := max(min(height*(bottom.item-v.top.item+1)/len(v.items), height-1), 1)
	start := min(height*v.top.item/len(v.items), height-size)
	if atEnd {
		start = height - size
	}
	pen.VerticalLine(x, v.area.Y, height, themes.Border)
	for y := start; y < start+size; y++ {
		pen.Row(x, v.area.Y+y, 1, widget.Styled(themes.Accent, "┃"))
	}
}
