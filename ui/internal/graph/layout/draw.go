package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Part says what a piece of the drawing is.
type Part int

// The parts of a drawing.
const (
	Line   Part = iota // a stroke or an arrowhead
	Label              // an edge's name
	Badge              // the words of an edge that has no line
	Glyph              // a node's type or state
	Name               // a node's id
	Status             // the words after it
)

// Piece is text at a place in a row. The pieces of a row do not overlap.
type Piece struct {
	X     int
	Text  string
	Part  Part
	Taken bool
	Edges []Edge // those that a label stands for
}

// Marks is what a run adds to the drawing.
type Marks interface {
	// Node returns a glyph to replace that of the node's type, and words to
	// follow its name. Either may be empty. Only a fold has several members.
	Node(members []*loop.Node) (glyph, status string)
	Taken(Edge) bool
}

type noMarks struct{}

func (noMarks) Node([]*loop.Node) (glyph, status string) { return "", "" }
func (noMarks) Taken(Edge) bool                          { return false }

// String returns the drawing as plain text.
func (g *Layout) String() string {
	var text strings.Builder
	for y := range g.rows {
		x := 0
		for _, p := range g.Row(y, noMarks{}) {
			text.WriteString(strings.Repeat(" ", max(p.X-x, 0)))
			text.WriteString(p.Text)
			x = p.X + uniseg.StringWidth(p.Text)
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// rowPainter draws one row from left to right.
type rowPainter struct {
	*Layout
	*row
	marks  Marks
	x, y   int
	pieces []Piece
}

// Row returns the pieces of row y from left to right.
func (g *Layout) Row(y int, marks Marks) []Piece {
	p := rowPainter{Layout: g, row: &g.rows[y], marks: marks, y: y}
	p.leftLanes()
	if len(p.outer) > 0 {
		w := p.weightOf(p.outer)
		p.stroke(g.columnX, junction(w, w, absent, left), w)
	}
	switch {
	case p.link != nil:
		p.stemCells()
		p.words()
	case p.owner != nil:
		p.node()
	}
	p.rightLanes()
	return p.pieces
}

func (p *rowPainter) put(x int, text string, part Part, taken bool) {
	if text != "" {
		p.pieces = append(p.pieces, Piece{X: x, Text: text, Part: part, Taken: taken})
		p.x = x + uniseg.StringWidth(text)
	}
}

func (p *rowPainter) stroke(x int, text string, w weight) { p.put(x, text, Line, w == heavy) }

// dashTo continues a horizontal line, if there is one, up to x.
func (p *rowPainter) dashTo(x int, w weight) {
	if w != absent {
		p.stroke(p.x, strings.Repeat(w.dash(), max(x-p.x, 0)), w)
	}
}

func (p *rowPainter) node() {
	v := p.owner
	glyph, status := p.marks.Node(v.members)
	if glyph == "" {
		glyph = v.glyph()
	}
	if h := v.parallel; h != nil && h.branches[len(h.branches)-1] == v {
		p.stroke(p.stemX(p.row)-2, "╙", light)
	} else if h != nil {
		p.stroke(p.stemX(p.row)-2, "╟", light)
	} else if status == "" && !v.reached && !v.finally {
		status = "unreachable"
	}
	if v.finally {
		status = strings.TrimSpace("finally " + status)
	}
	status = cmp.Or(status, v.note())
	p.put(p.stemX(p.row), glyph, Glyph, false)
	p.put(p.x+1, v.name(), Name, false)
	room := p.Width - p.x - 1
	if p.lanes[right] != [maxLanes]*lane{} {
		room = p.rightX - p.x - 2
	}
	if p.joinedLane(right) != nil {
		room--
	}
	p.put(p.x+1, fitWords(status, room), Status, false)
}

// stemCells draws the line that runs down from the node, and what leaves it on this row.
func (p *rowPainter) stemCells() {
	x, k := p.stemX(p.row), p.link
	whole, rest := p.weightOf(p.stem[:1]), p.weightOf(p.stem[1:])
	switch {
	case k.route == byColumn && p.head:
		p.stroke(x, "▼", whole)
	case k.route == byColumn:
		p.stroke(x, junction(whole, whole, absent, left), whole)
	case k.route == bySideChain:
		p.branch(x, whole, rest)
	default:
		for y := p.y + 1; y < len(p.rows) && p.rows[y].link == k; y++ {
			rest = max(rest, p.rowWeight(y))
		}
		own, side := p.rowWeight(p.y), right
		if k.lane != nil {
			side = k.lane.side
		}
		p.stroke(x, junction(max(own, rest), rest, own, side), max(own, rest))
		if k.route == byBadge {
			p.stroke(p.x, own.dots(), own)
		} else if side == right {
			p.stroke(p.x, own.dash(), own)
		}
	}
}

func (p *rowPainter) branch(x int, own, rest weight) {
	if !p.turned {
		p.stroke(x, junction(max(own, rest), rest, own, right), max(own, rest))
		p.dashTo(x+sideIndent, own)
		p.stroke(p.x, junction(absent, own, own, left), own)
		return
	}
	if rest != absent {
		p.stroke(x, junction(rest, rest, absent, left), rest)
	}
	if p.head {
		p.stroke(x+sideIndent, "▼", own)
	} else {
		p.stroke(x+sideIndent, junction(own, own, absent, left), own)
	}
}

func (p *rowPainter) words() {
	part := Label
	if p.link.route == byBadge {
		part = Badge
	}
	p.x = p.stemX(p.row) + p.labelOffset()
	for i, l := range p.labels {
		if i > 0 {
			p.put(p.x, separator, part, false)
		}
		p.put(p.x, l.text, part, slices.ContainsFunc(l.edges, p.marks.Taken))
		if l.text != "" {
			p.pieces[len(p.pieces)-1].Edges = l.edges
		}
	}
	p.put(p.x, p.link.badge(), Badge, p.rowWeight(p.y) == heavy)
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
	joined, across := p.joinedLane(left), absent
	for track := maxLanes - 1; track >= 0; track-- {
		l := p.lanes[left][track]
		if l == nil {
			continue
		}
		up, down, arm := p.arms(l)
		p.dashTo(p.laneX(left, track), across)
		p.stroke(p.laneX(left, track), junction(up, down, arm, right), max(up, down))
		if l == joined {
			across = arm
		}
	}
	if joined != nil && p.link == nil {
		p.dashTo(p.columnX-2, across)
		p.stroke(p.x, "▶", across)
	} else {
		p.dashTo(p.columnX, across)
	}
}

func (p *rowPainter) rightLanes() {
	joined, across := p.joinedLane(right), absent
	if joined != nil {
		_, _, across = p.arms(joined)
		p.x++
		if p.link == nil {
			p.stroke(p.x, "◀", across)
		}
	}
	for track, l := range p.lanes[right] {
		if l == nil {
			continue
		}
		up, down, arm := p.arms(l)
		p.dashTo(p.laneX(right, track), across)
		p.stroke(p.laneX(right, track), junction(up, down, arm, left), max(up, down))
		if l == joined {
			across = absent
		}
	}
}

// arms returns the weights of the three arms of a lane's cell on this row. An arm is heavy if a taken link runs
// through it.
func (p *rowPainter) arms(l *lane) (up, down, arm weight) {
	for _, exit := range l.exits {
		top, bottom, w := min(exit, l.to.y), max(exit, l.to.y), p.rowWeight(exit)
		if top < p.y && p.y <= bottom {
			up = max(up, w)
		}
		if top <= p.y && p.y < bottom {
			down = max(down, w)
		}
		if p.y == top || p.y == bottom {
			arm = max(arm, w)
		}
	}
	return up, down, arm
}

func (p *rowPainter) rowWeight(y int) weight {
	for _, l := range p.rows[y].labels {
		if slices.ContainsFunc(l.edges, p.marks.Taken) {
			return heavy
		}
	}
	return light
}

func (p *rowPainter) weightOf(links []*link) weight {
	if len(links) == 0 {
		return absent
	}
	for _, k := range links {
		for _, e := range k.edges {
			if slices.ContainsFunc(e.represents, p.marks.Taken) {
				return heavy
			}
		}
	}
	return light
}
