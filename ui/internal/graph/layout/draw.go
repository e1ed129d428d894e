package layout

import (
	"cmp"
	"strings"

	"github.com/rivo/uniseg"
)

// String returns the drawing as plain text.
func (g *Layout) String() string {
	var text strings.Builder
	for y := range g.rows {
		p := rowPainter{Layout: g, row: &g.rows[y], text: &text, y: y}
		p.paint()
		text.WriteByte('\n')
	}
	return text.String()
}

// rowPainter writes one row from left to right.
type rowPainter struct {
	*Layout
	*row
	text    *strings.Builder
	written int // the cells that the row has so far
	x, y    int
}

func (p *rowPainter) paint() {
	p.leftLanes()
	if len(p.outer) > 0 {
		p.put(p.columnX, "│")
	}
	switch {
	case p.link != nil:
		p.stemCells()
		p.x = p.stemX(p.row) + p.labelOffset()
		p.put(p.x, strings.Join(p.labels, separator)+p.link.badge())
	case p.owner != nil:
		p.node()
	}
	p.rightLanes()
}

func (p *rowPainter) put(x int, text string) {
	if text != "" {
		p.text.WriteString(strings.Repeat(" ", max(x-p.written, 0)) + text)
		p.x = x + uniseg.StringWidth(text)
		p.written = p.x
	}
}

// dashTo continues a horizontal line, if there is one, up to x.
func (p *rowPainter) dashTo(x int, across bool) {
	if across {
		p.put(p.x, strings.Repeat("─", max(x-p.x, 0)))
	}
}

func (p *rowPainter) node() {
	v, status := p.owner, ""
	if h := v.parallel; h != nil && h.branches[len(h.branches)-1] == v {
		p.put(p.stemX(p.row)-2, "╙")
	} else if h != nil {
		p.put(p.stemX(p.row)-2, "╟")
	} else if !v.reached {
		status = "unreachable"
	}
	if v.finally {
		status = "finally"
	}
	p.put(p.stemX(p.row), v.glyph())
	p.put(p.x+1, v.name())
	room := p.Layout.width - p.x - 1
	if p.lanes[right] != [maxLanes]*lane{} {
		room = p.rightX - p.x - 2
	}
	if p.joinedLane(right) != nil {
		room--
	}
	p.put(p.x+1, fitWords(cmp.Or(status, v.note()), room))
}

// stemCells draws the line that runs down from the node, and what leaves it on this row.
func (p *rowPainter) stemCells() {
	x, k, goesOn := p.stemX(p.row), p.link, len(p.stem) > 1
	switch {
	case k.route == byColumn && p.head:
		p.put(x, "▼")
	case k.route == byColumn:
		p.put(x, "│")
	case k.route == bySideChain:
		p.branch(x, goesOn)
	default:
		goesOn = goesOn || p.y+1 < len(p.rows) && p.rows[p.y+1].link == k
		side := right
		if k.lane != nil {
			side = k.lane.side
		}
		p.put(x, junction(true, goesOn, true, side))
		if k.route == byBadge {
			p.put(p.x, "╌")
		} else if side == right {
			p.put(p.x, "─")
		}
	}
}

func (p *rowPainter) branch(x int, goesOn bool) {
	if !p.turned {
		p.put(x, junction(true, goesOn, true, right))
		p.dashTo(x+sideIndent, true)
		p.put(p.x, "╮")
		return
	}
	if goesOn {
		p.put(x, "│")
	}
	if p.head {
		p.put(x+sideIndent, "▼")
	} else {
		p.put(x+sideIndent, "│")
	}
}

// joinedLane returns the lane that this row's horizontal line meets on that side, or nil.
func (p *rowPainter) joinedLane(side int) *lane {
	for _, l := range p.lanes[side] {
		if l != nil && (l.to.y == p.y || p.link != nil && p.link.lane == l) {
			return l
		}
	}
	return nil
}

func (p *rowPainter) leftLanes() {
	joined, across := p.joinedLane(left), false
	for track := maxLanes - 1; track >= 0; track-- {
		if l := p.lanes[left][track]; l != nil {
			p.dashTo(p.laneX(left, track), across)
			p.put(p.laneX(left, track), p.laneGlyph(l, right))
			across = across || l == joined
		}
	}
	if joined != nil && p.link == nil {
		p.dashTo(p.columnX-2, across)
		p.put(p.x, "▶")
	} else {
		p.dashTo(p.columnX, across)
	}
}

func (p *rowPainter) rightLanes() {
	joined := p.joinedLane(right)
	across := joined != nil
	if across {
		p.x++
		if p.link == nil {
			p.put(p.x, "◀")
		}
	}
	for track, l := range p.lanes[right] {
		if l != nil {
			p.dashTo(p.laneX(right, track), across)
			p.put(p.laneX(right, track), p.laneGlyph(l, left))
			across = across && l != joined
		}
	}
}

// laneGlyph returns a lane's cell on this row.
func (p *rowPainter) laneGlyph(l *lane, armSide int) string {
	var up, down, arm bool
	for _, exit := range l.exits {
		top, bottom := min(exit, l.to.y), max(exit, l.to.y)
		up = up || top < p.y && p.y <= bottom
		down = down || top <= p.y && p.y < bottom
		arm = arm || p.y == top || p.y == bottom
	}
	return junction(up, down, arm, armSide)
}
