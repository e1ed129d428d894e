package code

import (
	"cmp"
	"math"
	"strconv"

	"github.com/loopdesk/loopdesk/editor"
)

// row identifies a screen row by its line and, if that line wraps, by which part of it the row shows.
type row struct{ line, part int }

func (r row) before(other row) bool { return cmp.Or(r.line-other.line, r.part-other.part) < 0 }

// textArea returns the rectangle of the text, to the right of the gutter.
func (p *Pane) textArea() (x, y, width, height int) {
	x, y, width, height = p.GetInnerRect()
	gutter := max(len(strconv.Itoa(p.buffer.Len())), 2) + 2
	return x + gutter, y, width - gutter, height
}

// layoutOf returns the layout of a line, which is kept for as long as each frame uses it.
func (p *Pane) layoutOf(line int) *lineLayout {
	l := cmp.Or(p.layouts[line], p.oldLayouts[line])
	if l == nil {
		l = &lineLayout{hangs: isNested(p.buffer)}
	}
	p.layouts[line] = l
	wrapWidth := 0
	if p.wrap {
		_, _, width, _ := p.textArea()
		wrapWidth = max(width, 1)
	}
	l.update(p.buffer.Line(line), wrapWidth)
	return l
}

// nearestPart returns part if the line has that many rows, and otherwise its last part.
func (p *Pane) nearestPart(line, part int) int {
	if !p.wrap {
		return 0
	}
	return p.layoutOf(line).find(func(index int, _ place) bool { return index > part })
}

func (p *Pane) rowCount(line int) int { return p.nearestPart(line, math.MaxInt) + 1 }

// moveRows returns the row that is n rows below r, or above it if n is negative. It stops at the ends of the text.
func (p *Pane) moveRows(r row, n int) row {
	r.line = min(r.line, p.buffer.Len()-1)
	r.part = p.nearestPart(r.line, r.part) + n
	for r.part < 0 && r.line > 0 {
		r.line--
		r.part += p.rowCount(r.line)
	}
	for r.part = max(r.part, 0); ; {
		last := p.nearestPart(r.line, r.part)
		if last == r.part || r.line == p.buffer.Len()-1 {
			return row{r.line, last}
		}
		r = row{r.line + 1, r.part - last - 1}
	}
}

// cellsOf returns the cells of a row from the one at column x to the one at x+width, and maybe some on either side.
func (p *Pane) cellsOf(r row, x, width int) []cell {
	l := p.layoutOf(r.line)
	if p.wrap {
		return l.cells(r.part, nil)
	}
	var cells []cell
	first := l.find(func(_ int, start place) bool { return start.x > x })
	last := l.find(func(_ int, start place) bool { return start.x > x+width })
	for i := first; i <= last; i++ {
		cells = l.cells(i, cells)
	}
	return cells
}

// cellAtPoint returns the row and the cell that show a point.
func (p *Pane) cellAtPoint(cursor editor.Point) (r row, found cell) {
	l := p.layoutOf(cursor.Line)
	segment := l.find(func(_ int, start place) bool { return start.offset > cursor.Byte })
	for _, c := range l.cells(segment, nil) {
		if c.offset <= cursor.Byte {
			found = c
		}
	}
	r.line = cursor.Line
	if p.wrap {
		r.part = segment
	}
	return r, found
}

func (p *Pane) pointAt(r row, x int) editor.Point {
	point := editor.Point{Line: r.line}
	for i, c := range p.cellsOf(r, max(x, 0), 0) {
		if i == 0 || c.x <= max(x, 0) {
			point.Byte = c.offset
		}
	}
	return point
}

func (p *Pane) scrollToCursor() {
	_, _, width, height := p.textArea()
	if p.revealLine > 0 {
		if highest := p.moveRows(row{line: min(p.revealLine, p.buffer.Len()) - 1}, 1-height); p.top.before(highest) {
			p.top = highest
		}
		p.revealLine = 0
	}
	r, c := p.cellAtPoint(p.buffer.Cursor())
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
	r, c := p.cellAtPoint(p.buffer.Cursor())
	down := r.part - p.top.part
	for line := p.top.line; line < r.line && down < height; line++ {
		down += p.nearestPart(line, height-down) + 1
	}
	return x + c.x - p.left, y + down, !r.before(p.top) && down < height && c.x >= p.left && c.x-p.left < width
}
