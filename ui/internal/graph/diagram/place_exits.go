package diagram

import (
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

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
