package diagram

import (
	"cmp"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

const (
	maxDepth = 3 // of side paths; a path that branches off deeper goes into the main column
	// successLead is how many nodes longer a path of failure must be to become the main path.
	successLead = 4
)

// searchState is what the depth-first search finds out about a node.
type searchState struct {
	seen, open bool
	forward    []*link // the lines that do not lead back
	steps      int     // the nodes on the longest way on from here
	ending     ending  // the best end of the ways on from here
	returns    bool    // one of them leads back to an each, for its next item
}

// ending ranks the ways in which a path ends.
type ending int

const (
	endless ending = iota
	badEnd
	goodEnd
)

// arrange orders the nodes: the main path with its side paths, what did not fit beside it, its end, what nothing
// leads to, and the finally node.
func (p *Plan) arrange() {
	entry := p.nodeOrGhost(p.loop.Entry)
	p.nodeOrGhost(p.loop.Finally)
	if entry != nil && !entry.placed {
		p.addPart(entry)
	}
	led := map[*Node]bool{}
	for _, n := range p.nodes {
		n.unreachable = !n.placed && entry != nil && n.ID != p.loop.Finally
		for _, k := range n.links {
			led[k.to] = led[k.to] || k.to != n
		}
	}
	for _, starts := range []func(*Node) bool{
		func(n *Node) bool { return !led[n] && n.ID != p.loop.Finally },
		func(n *Node) bool { return n.ID != p.loop.Finally },
		func(*Node) bool { return true },
	} {
		for _, n := range p.nodes {
			if !n.placed && starts(n) {
				p.addPart(n)
			}
		}
	}
	for i := 1; i < len(p.column); i++ {
		p.column[i].sidesAbove = p.column[i-1].sidesAbove + len(p.column[i-1].sides)
	}
	joinColumn(p.column)
	markWires(p.column, nil)
}

// addPart adds to the column all the nodes that can be reached from start and have no place yet.
func (p *Plan) addPart(start *Node) {
	part := p.mainPath(start, nil)
	last := len(part) - 1
	var later []*Node
	for i := 0; i < len(part); i++ {
		later = part[i].addSides(later)
		for ; i == len(part)-1 && len(later) > 0; later = later[1:] {
			if !later[0].placed {
				part = append(part, p.mainPath(later[0], nil)...)
			}
		}
	}
	if end := part[last]; last > 0 && end.is(loop.Stop) {
		part = append(slices.Delete(part, last, last+1), end)
	}
	p.column = append(p.column, part...)
}

// mainPath places the nodes from n on, with the body of each list between its each and the line that closes its
// frame. Inside a frame, each is the node that opened it.
func (p *Plan) mainPath(n, each *Node) []*Node {
	var path []*Node
	for n != nil {
		n.placed, path = true, append(path, n)
		n.search()
		if !n.is(loop.Each) {
			n = n.successor(each)
			continue
		}
		closer := &Node{ID: n.ID, closes: n, placed: true}
		var after *Node
		for _, k := range n.links {
			if k.kind == loop.OnDone {
				closer.links = append(closer.links, k)
			}
			if k.kind == loop.OnDone && k.isLine() && !k.to.placed && after == nil {
				after, k.to.placed = k.to, true // The body must not take it.
			}
		}
		n.frames = 1
		if i := slices.IndexFunc(n.links, func(k *link) bool { return k.kind == loop.OnItem && k.isLine() && !k.to.placed }); i >= 0 {
			path = append(path, p.mainPath(n.links[i].to, n)...)
		}
		if each != nil {
			each.frames = max(each.frames, n.frames+1)
		}
		p.nesting = max(p.nesting, n.frames)
		path, n = append(path, closer), after
	}
	return path
}

// search separates the lines that lead on from those that lead back, and finds out how the ways on end.
func (n *Node) search() {
	if n.seen {
		return
	}
	n.seen, n.open, n.steps = true, true, 1
	lines := slices.DeleteFunc(slices.Clone(n.links), func(k *link) bool { return !k.isLine() })
	slices.SortStableFunc(lines, func(a, b *link) int { return cmp.Compare(b.lead(), a.lead()) })
	switch m := n.Members[0]; {
	case m.Failed || m.Incomplete:
		n.ending = badEnd
	case len(lines) == 0 || m.Terminal:
		n.ending = goodEnd
	}
	for _, k := range lines {
		k.to.search()
		if !k.to.open {
			n.forward = append(n.forward, k)
		}
		// A fix leads back to its test. That it goes on at its cap does not make it part of the main path.
		if k.tone == failure && lines[0].tone != failure && (k.kind != loop.OnExitNonZero || k.to.open) {
			continue
		}
		intoBody := k.kind == loop.OnItem
		if k.to.open {
			n.returns = n.returns || k.to.is(loop.Each) && !intoBody
			continue
		}
		n.steps, n.ending = max(n.steps, k.to.steps+1), max(n.ending, k.to.ending)
		n.returns = n.returns || k.to.returns && !intoBody
	}
	n.open = false
}

// lead returns the head start of a link in the choice of the main path.
func (k *link) lead() int {
	if k.tone == failure || k.edges[0].Label == loop.Reject {
		return 0
	}
	return successLead
}

// successor returns the node without a place that best continues n's path, or nil. Inside a frame that is one that
// leads to the next item; outside, one that leads to a good end.
func (n *Node) successor(each *Node) *Node {
	var best *link
	for _, k := range n.forward {
		if k.to.placed || each != nil && n.returns && !k.to.returns {
			continue
		}
		if best == nil || cmp.Or(compareEndings(k.to, best.to, each), k.to.steps+k.lead()-best.to.steps-best.lead()) > 0 {
			best = k
		}
	}
	if best == nil {
		return nil
	}
	return best.to
}

func compareEndings(a, b, each *Node) int {
	if each != nil {
		return 0 // Both lead to the next item, or neither does.
	}
	return cmp.Compare(a.ending, b.ending)
}

// addSides gives n a side path for each link to a node that has no place. It appends to later the nodes that
// belong in the main column: an each, whose frame needs the room, and what would lie too deep.
func (n *Node) addSides(later []*Node) []*Node {
	for _, k := range n.ownLinks() {
		if k.to == nil || k.to.placed {
			continue
		}
		if n.depth == maxDepth || k.to.is(loop.Each) {
			later = append(later, k.to)
			continue
		}
		s := side{link: k}
		for m := k.to; m != nil && !m.is(loop.Each); m = m.successor(nil) {
			m.placed, m.depth, s.nodes = true, n.depth+1, append(s.nodes, m)
			m.search()
		}
		k.inPlace, n.sides = true, append(n.sides, s)
		joinColumn(s.nodes)
	}
	for _, s := range n.sides {
		for _, m := range s.nodes {
			later = m.addSides(later)
		}
	}
	return later
}

// ownLinks returns the links that leave from the node's box. The done link of an each leaves from its frame.
func (n *Node) ownLinks() []*link {
	if !n.is(loop.Each) {
		return n.links
	}
	return slices.DeleteFunc(slices.Clone(n.links), func(k *link) bool { return k.kind == loop.OnDone })
}

// joinColumn joins each node of a column to the next, where a line leads there.
func joinColumn(column []*Node) {
	for i, n := range column[:max(len(column)-1, 0)] {
		for _, k := range n.ownLinks() {
			if k.to == column[i+1] && k.isLine() && (n.down == nil || k.lead() > n.down.lead()) {
				n.down = k
			}
		}
		if n.down != nil {
			n.down.inPlace = true
		}
	}
}

// markWires finds the links that lead to the next item, and the nodes at which wires will arrive. Frames are the
// frames that are open around the column.
func markWires(column, frames []*Node) {
	for _, n := range column {
		if n.closes != nil {
			frames = frames[:len(frames)-1]
		}
		for _, k := range n.ownLinks() {
			k.nextItem = len(frames) > 0 && k.to == frames[len(frames)-1] && !k.asks
			if !k.isLine() || k.inPlace || k.nextItem {
				continue
			}
			k.to.entered = true
			plainReturn := len(k.to.sides) > 0 && k.to.sides[0].nodes[0] == n && k.text() == ""
			k.to.enteredFromSide = k.to.enteredFromSide || n.depth > k.to.depth && !plainReturn
		}
		if n.is(loop.Each) {
			frames = append(frames, n)
		}
		for _, s := range n.sides {
			markWires(s.nodes, frames)
		}
	}
}
