package diagram

import (
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

const (
	minWidth    = 24
	maxWidth    = 400
	roomyWidth  = 100
	laneRoom    = 4  // at the right of the boxes, for wires
	minExitRoom = 18 // at the right of a box, for a label or a badge to stand there
	maxRowWidth = 120
	maxColumns  = 3
	maxWireSpan = 48 // rows; a longer wire is hard to follow, and becomes a badge
)

// sizes are the widths of a drawing. They follow the pane and never the text, so typing moves no box.
type sizes struct {
	mainX    int // of the glyphs in the main column
	inset    int // from the left of a box to its glyph
	boxWidth int
	gap      int // between columns
	columns  int // no wire reaches this column
	limit    int // no box or label reaches this column
}

func sizesFor(level Level, width, nesting int) sizes {
	if width >= roomyWidth {
		nesting = max(nesting, 1) // Then the first frame moves no box either.
	}
	width = max(min(width, maxWidth), minWidth+4*nesting)
	s := sizes{inset: 1, columns: width, gap: min(max(width/8, 17), 22), limit: width - laneRoom - 2*nesting}
	least, most := 24, 40
	switch level {
	case Cards:
		s.inset, least, most = 2, 36, 64
	case Facts:
		least, most = 46, 84
	case Names:
	}
	s.mainX = laneRoom + s.inset + 2*nesting
	room := s.limit - s.mainX + s.inset
	columns := min(max((room+s.gap)/(least+s.gap), 1), maxColumns)
	s.boxWidth = min((room-(columns-1)*s.gap)/columns, most)
	return s
}

// try is how a link that is not in place is drawn. One that finds no way gets the next try in the next pass.
type try int

const (
	tryAnywhere try = iota // from any side of its box; only for a link without a label
	tryBeside              // from the right of its box
	tryBelow               // from a row of its own on the stem
	asBadge
)

// placer places one node, its exits and its side paths.
type placer struct {
	*Diagram
	box      *Box
	wide     bool // there is room for another column at its right
	slots    int  // how many rows at its right are free for exits
	slotY    int  // the first of them
	stemY    int  // the first free row under it
	sideY    int  // the first free row at its right
	textEdge int  // labels on the stem end before this column
}

// placeColumn places nodes under each other from row y on, and returns the first row under them. Their glyphs are
// in column x, and their boxes end before column right.
func (d *Diagram) placeColumn(nodes []*Node, x, right, y int) int {
	for i, n := range nodes {
		p := placer{Diagram: d, box: d.addBox(n, x, right, y), wide: right+d.gap+d.boxWidth <= d.limit}
		if n.depth > 0 && p.wide && n.down != nil && n.sides == nil { // A side path runs across while there is room.
			p.placeExits([]side{{n.down, nodes[i+1:]}})
			return max(p.stemY, p.sideY)
		}
		p.placeExits(n.sides)
		y = max(p.stemY, p.sideY)
		switch {
		case n.down != nil:
			y = p.placeDown(n.down)
		case i+1 < len(nodes) && nodes[i+1].closes == nil:
			y++
		}
	}
	return y
}

func (d *Diagram) isCard(n *Node) bool { return d.Level == Cards && !n.onFrame() && !n.isBranch }

// onFrame reports whether the node stands on the top or bottom line of a frame.
func (n *Node) onFrame() bool { return n.closes != nil || n.is(loop.Each) }

func (d *Diagram) addBox(n *Node, x, right, y int) *Box {
	b := &Box{Node: n, Index: len(d.Boxes), X: x, Y: y, Left: x - 1, Top: y, Right: right, Bottom: y + 1, card: d.isCard(n)}
	branchY := b.Bottom
	if b.card {
		b.Left, b.Y, branchY = x-2, y+1, y+3
		if n.is(loop.Stop) || n.Ghost {
			branchY--
		}
		b.Bottom = branchY + len(n.branches) + 1
	}
	if n.closes != nil {
		b.Right = x + paint.Width("↓ done ")
		d.addFrame(d.boxOf[n.closes], y)
	} else {
		d.Boxes, d.boxOf[n] = append(d.Boxes, b), b
	}
	d.cover(b)
	for i, branch := range n.branches {
		if b.card {
			d.addBox(branch, x+2, right-2, branchY+i)
		} else {
			d.addBox(branch, x+4, right, branchY+i)
		}
	}
	return b
}

// widenRows gives the free cells at the right of a row to its text, now that the wires have their places.
func (d *Diagram) widenRows() {
	for _, b := range d.Boxes {
		if d.Level == Cards || b.onFrame() {
			continue
		}
		end := b.Right
		for end <= min(d.limit, b.X+maxRowWidth) && d.at(point{end, b.Y}) == nil {
			end++
		}
		if end-1 > b.Right {
			b.Right = end - 1
			d.cover(b)
		}
	}
}

// addFrame draws the frame from an each down to row bottom, around everything that is between them.
func (d *Diagram) addFrame(each *Box, bottom int) {
	west, east := each.X-d.inset-laneRoom-2*(each.frames-1), 0
	for _, row := range d.rows[each.Y:] {
		if last := len(row) - 1; last >= 0 && row[last].frame != 0 {
			east = max(east, last+2)
		} else {
			east = max(east, last+laneRoom)
		}
	}
	at := point{west, each.Y}
	for _, corner := range []point{{east, each.Y}, {east, bottom}, {west, bottom}, at} {
		for dir := at.toward(corner); at != corner; at = at.step(dir) {
			d.edit(at).frame |= dir.arm()
			d.edit(at.step(dir)).frame |= dir.opposite().arm()
		}
	}
}

func (p *placer) placeExits(sides []side) {
	b := p.box
	p.slotY, p.stemY, p.sideY, p.textEdge = b.Y, b.Bottom, b.Top, p.limit
	switch {
	case b.onFrame():
		p.sideY = b.Bottom
	case p.limit-b.Right < minExitRoom:
	case b.card && b.entered:
		p.slots = 1
	case b.card:
		p.slots = min(b.Bottom-b.Top-2, 2)
	case !b.enteredFromSide:
		p.slots = 1
	}
	if !b.card {
		p.stemY += len(b.branches)
	}
	if p.wide && len(sides) > 0 {
		p.textEdge = b.Right + p.gap - 3
		if p.slots > 0 {
			p.placeBeside(sides[0])
			p.slots, sides = 0, sides[1:]
		}
	}
	for _, k := range b.ownLinks() {
		if k.drawn() && !k.inPlace && p.wires[k] == nil {
			p.placeExit(p.newWire(k))
		}
	}
	for _, s := range sides {
		p.placeOffStem(s)
	}
}

func (d *Diagram) newWire(k *link) *wire {
	d.wires[k] = &wire{link: k}
	return d.wires[k]
}

// setLabel writes a wire's label after the cell at, between spaces, and returns the first cell after it.
func (d *Diagram) setLabel(w *wire, at point, text string) point {
	w.mark, w.label = at, text
	d.labels[at.y] = append(d.labels[at.y], w)
	if text == "" {
		return at
	}
	for range paint.Width(text) + 2 {
		d.edit(at).label = w
		at.x++
	}
	return at
}

func (p *placer) stemTop() point { return point{p.box.X, p.box.Bottom - 1} }

// placeBeside places a side path level with the node, and the link that leads straight back if there is one.
func (p *placer) placeBeside(s side) {
	b, first := p.box, s.nodes[0]
	var back *wire
	for _, k := range first.links {
		fits := k.text() == "" || b.card && b.Bottom-b.Top > 3
		if back == nil && k.to == b.Node && k.isLine() && fits && !first.is(loop.Stop) && !b.is(loop.Stop) {
			back = p.newWire(k)
		}
	}
	w := p.newWire(s.link)
	label := point{b.Right + 2, b.Y}
	y, from := b.Y+1, b.Right+p.gap
	if back != nil && !b.card { // The two links share one line: each has its part from the label to its arrowhead.
		y, from = b.Y, label.x
		p.extend(w, label)
	} else {
		p.extend(w, point{b.Right - 1, b.Y})
	}
	p.enterSide(w, s, label)
	if back == nil {
		return
	}
	p.extend(back, point{from, y}, point{b.Right, y})
	p.finish(back)
	p.setLabel(back, point{b.Right + 1, y}, paint.Truncate(back.text(), p.gap-4))
	if b.card && back.label == "" {
		back.joinAt = 1
	}
}

// enterSide leads a wire along its row into a side path in the next column, and places that path.
func (p *placer) enterSide(w *wire, s side, label point) {
	sideLeft := p.box.Right + p.gap
	p.extend(w, point{sideLeft - 1, label.y})
	p.finish(w)
	end := p.setLabel(w, label, paint.Truncate(w.text(), min(sideLeft-label.x-5, maxLabel)))
	w.joinAt = len(w.path) - (sideLeft - end.x)
	top := label.y
	if p.Level == Cards {
		top--
	}
	p.sideY = p.placeColumn(s.nodes, sideLeft+p.inset, sideLeft+p.boxWidth, top)
}

// placeOffStem places a side path that branches off the stem: in the next column, or else indented under the node.
func (p *placer) placeOffStem(s side) {
	b, w := p.box, p.newWire(s.link)
	if p.wide {
		y := max(p.stemY, p.sideY)
		if p.Level == Cards {
			y = max(p.stemY, p.sideY+1)
		}
		p.extend(w, p.stemTop(), point{b.X, y})
		p.enterSide(w, s, point{b.X + 2, y})
		p.stemY = y + 1
		return
	}
	x, y := b.X+2+p.inset, p.stemY
	p.extend(w, p.stemTop(), point{b.X, y}, point{x, y}, point{x, y + 1})
	if p.Level == Cards {
		p.finish(w)
	}
	p.setLabel(w, point{x + 1, y}, paint.Truncate(w.text(), min(max(p.limit-x-3, 4), maxLabel)))
	const minBox = 14
	p.stemY = p.placeColumn(s.nodes, x, max(min(b.X-p.inset+p.boxWidth, p.limit), x+minBox), y+1)
}

// placeDown leads the link to the next node of the column, and returns that node's top row.
func (p *placer) placeDown(k *link) int {
	b, w := p.box, p.newWire(k)
	if p.Level == Names && max(p.stemY, p.sideY) == b.Bottom {
		b.arrow, w.label = w, paint.Truncate(k.text(), maxLabel)
		return b.Bottom
	}
	top := max(p.stemY+1, p.sideY)
	if k.text() == "" && b.card && p.isCard(k.to) && p.stemY == b.Bottom {
		top = max(p.stemY, p.sideY)
	}
	p.extend(w, p.stemTop(), point{b.X, top})
	if p.isCard(k.to) {
		p.finish(w)
	}
	p.setLabel(w, point{b.X + 1, min(p.stemY, top)}, paint.Truncate(k.text(), min(max(p.textEdge-b.X-3, 4), maxLabel)))
	return top
}

// firstTry returns how a link is drawn unless that has failed before.
func (p *placer) firstTry(k *link) try {
	switch {
	case !k.isLine() || k.nextItem || p.noWires:
		return asBadge
	case k.text() == "" && !p.box.onFrame():
		return tryAnywhere
	case k.from.depth > 0 || k.to.depth > 0:
	case len(k.to.sides) > 0 && !k.to.enteredFromSide, p.Level > Names && k.passesSides():
		return tryBelow // Side paths are in its way at the right, and the stem lets it go round by the left.
	}
	return tryBeside
}

// passesSides reports whether a side path leaves the main column between the link's ends.
func (k *link) passesSides() bool {
	upper, lower := k.from, k.to
	if upper.sidesAbove > lower.sidesAbove {
		upper, lower = lower, upper
	}
	return lower.sidesAbove-upper.sidesAbove > len(upper.sides)
}

// placeExit places a badge, or the label and the first cells of a wire that has yet to be routed.
func (p *placer) placeExit(w *wire) {
	b, how := p.box, max(p.firstTry(w.link), p.tries[w.link])
	if how == tryAnywhere {
		p.tries[w.link], p.routes = how, append(p.routes, w)
		return
	}
	var label point
	edge := p.textEdge
	if p.slots > 0 && how != tryBelow {
		label, edge = point{b.Right + 2, p.slotY}, p.limit
		p.extend(w, point{b.Right - 1, p.slotY}, label.step(left))
		p.slots, p.slotY = p.slots-1, p.slotY+1
	} else {
		how, label = max(how, tryBelow), point{b.X + 2, p.stemY}
		p.extend(w, p.stemTop(), point{b.X, p.stemY})
		p.stemY++
	}
	if how == asBadge {
		p.extend(w, label)
		p.setLabel(w, label, w.badge(edge-label.x-1))
		return
	}
	end := p.setLabel(w, label, paint.Truncate(w.text(), min(max(edge-label.x-4, 4), maxLabel)))
	w.starts = []start{{end, right}}
	p.edit(end).label, p.edit(end.step(right)).kept = w, w
	if how == tryBelow {
		p.edit(label.step(left)).label = w
		w.starts = append(w.starts, start{point{b.X, label.y}, left})
	}
	p.tries[w.link], p.routes = how, append(p.routes, w)
}
