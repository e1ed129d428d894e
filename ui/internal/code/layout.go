package code

import (
	"cmp"
	"strconv"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

const tabWidth = 4

// row identifies a screen row by its line and, if that line wraps, by which part of it the row shows.
type row struct{ line, part int }

func (r row) before(other row) bool { return cmp.Or(r.line-other.line, r.part-other.part) < 0 }

// cell is one character as it is displayed.
type cell struct {
	text             string
	offset, x, width int // offset is in bytes from the start of the line
}

// textArea returns the rectangle of the text, to the right of the gutter.
func (p *Pane) textArea() (x, y, width, height int) {
	x, y, width, height = p.GetInnerRect()
	gutter := max(len(strconv.Itoa(p.buffer.Len())), 2) + 2
	return x + gutter, y, width - gutter, height
}

// layoutLine breaks a line into rows of cells. The last cell is a space that represents the end of the line.
func (p *Pane) layoutLine(line int) [][]cell {
	_, _, width, _ := p.textArea()
	rest := p.buffer.Line(line)
	var rows [][]cell
	cells := make([]cell, 0, len(rest)+1)
	for at, x, last := 0, 0, false; !last; {
		var cluster string
		c := cell{offset: at}
		cluster, c.width = paint.First(rest)
		rest = rest[len(cluster):]
		c.text = paint.Clean(cluster)
		switch {
		case cluster == "":
			c.text, c.width, last = " ", 1, true
		case cluster == "\t":
			c.width = tabWidth - x%tabWidth
		case c.text != cluster || c.width == 0:
			c.width = paint.Width(c.text)
			if c.width == 0 {
				c.text, c.width = "◌", 1
			}
		}
		if p.wrap && x > 0 && x+c.width > width {
			var full []cell
			full, cells, x = breakRow(cells, c.width, width)
			rows = append(rows, full)
		}
		c.x = x
		cells, x, at = append(cells, c), x+c.width, at+len(cluster)
	}
	return append(rows, cells)
}

// breakRow ends a row after its last space, and returns the unfinished word
// as the start of the next row, with its width. A word wider than a row is cut.
func breakRow(cells []cell, nextCellWidth, width int) (full, next []cell, x int) {
	start := len(cells)
	for start > 0 && cells[start-1].text != " " {
		start--
	}
	last := cells[len(cells)-1]
	if start == 0 || start == len(cells) || last.x+last.width-cells[start].x+nextCellWidth > width {
		return cells, nil, 0
	}
	for _, c := range cells[start:] {
		c.x = x
		next, x = append(next, c), x+c.width
	}
	return cells[:start], next, x
}

func (p *Pane) rowCount(line int) int {
	if !p.wrap {
		return 1
	}
	return len(p.layoutLine(line))
}

// moveRows returns the row that is n rows below r, or above it if n is negative. It stops at the ends of the text.
func (p *Pane) moveRows(r row, n int) row {
	r.line = min(r.line, p.buffer.Len()-1)
	r.part = min(r.part, p.rowCount(r.line)-1) + n
	for r.part < 0 && r.line > 0 {
		r.line--
		r.part += p.rowCount(r.line)
	}
	for {
		parts := p.rowCount(r.line)
		if r.part < parts || r.line == p.buffer.Len()-1 {
			return row{r.line, max(0, min(r.part, parts-1))}
		}
		r = row{r.line + 1, r.part - parts}
	}
}

func (p *Pane) cursorCell() (r row, found cell) {
	cursor := p.buffer.Cursor()
	for part, cells := range p.layoutLine(cursor.Line) {
		for _, c := range cells {
			if c.offset <= cursor.Byte {
				r, found = row{cursor.Line, part}, c
			}
		}
	}
	return r, found
}

func (p *Pane) pointAt(r row, x int) editor.Point {
	point := editor.Point{Line: r.line}
	for _, c := range p.layoutLine(r.line)[r.part] {
		if c.x <= max(x, 0) {
			point.Byte = c.offset
		}
	}
	return point
}

func (p *Pane) scrollToCursor() {
	_, _, width, height := p.textArea()
	r, c := p.cursorCell()
	if r.before(p.top) {
		p.top = r
	} else if highest := p.moveRows(r, 1-height); p.top.before(highest) {
		p.top = highest
	}
	p.left = max(min(p.left, c.x), c.x+c.width-width)
	if c.x+c.width <= width {
		p.left = 0
	}
}

// CursorOnScreen returns the cursor's screen coordinates, and reports whether it is visible.
func (p *Pane) CursorOnScreen() (x, y int, visible bool) {
	x, y, width, height := p.textArea()
	r, c := p.cursorCell()
	down := r.part - p.top.part
	for line := p.top.line; line < r.line && down < height; line++ {
		down += p.rowCount(line)
	}
	return x + c.x - p.left, y + down, !r.before(p.top) && down < height && c.x >= p.left && c.x-p.left < width
}
