package layout

import (
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// wideFanIn is how many nodes must lead to one halt node before badges replace their lines.
const wideFanIn = 3

// vertex is a node with what the layout has found out about it.
type vertex struct {
	node    *loop.Node
	links   []*link
	reached bool // some path of edges leads here from the entry
	finally bool // it runs when the run ends, and needs no edge

	branches []*vertex // of a parallel, listed between it and its ways out
	parallel *vertex   // of a branch

	root       *vertex // where the search that found it began
	open       bool    // on the search's stack
	forward    []*link // the lines that lead down the page
	parents    int     // how many of those end here
	mainChild  *vertex // the child that continues the main path
	stepsToEnd int     // nodes on the longest way down to an end; zero if every way turns back

	sides  [][]*vertex // dead-end chains, drawn indented under it
	placed bool
	rank   int // its place from the top
	y      int
}

// link is all the edges from one node that reach one target in the same way.
type link struct {
	from, to *vertex // to is nil for park
	edges    []loop.Edge
	route    route
	lane     *lane
}

// route is the way in which a link is drawn.
type route int

const (
	byLane      route = iota // at the left down the page, at the right up it
	byBadge                  // as words that name the target
	bySideChain              // into a side chain
	byColumn                 // straight down
)

// buildGraph returns the vertices of all nodes except branches, in the order of their declaration, and the
// entry's vertex if there is one.
func buildGraph(l *loop.Loop) (all []*vertex, entry *vertex) {
	byID := make(map[string]*vertex, len(l.Nodes))
	for _, n := range l.Nodes {
		byID[n.ID] = &vertex{node: n}
		all = append(all, byID[n.ID])
	}
	for _, v := range all {
		v.groupLinks(byID)
		for _, id := range v.node.Branches {
			byID[id].parallel, v.branches = v, append(v.branches, byID[id])
		}
	}
	all = slices.DeleteFunc(all, func(v *vertex) bool { return v.parallel != nil })
	replaceFanInWithBadges(all)
	if last := byID[l.Finally]; last != nil {
		last.finally = true
	}
	entry = byID[l.Entry]
	if entry != nil {
		entry.markReached()
	}
	return all, entry
}

func (v *vertex) groupLinks(byID map[string]*vertex) {
	type key struct {
		to    string
		ask   bool
		route route
	}
	links := map[key]*link{}
	for _, e := range v.node.Edges {
		to, w := byID[e.To], key{to: e.To, ask: e.Ask}
		isErrorOrCap := e.Kind == loop.OnError || e.Kind == loop.OnCap
		if to == nil || to == v || e.Ask || e.Kind == loop.OnHuman || isErrorOrCap && to.halts() {
			w.route = byBadge
		}
		if links[w] == nil {
			links[w] = &link{from: v, to: to, route: w.route}
			v.links = append(v.links, links[w])
		}
		links[w].edges = append(links[w].edges, e)
	}
}

// halts reports whether a run rests or ends at the node.
func (v *vertex) halts() bool {
	return v.node.Kind == loop.Stop || v.node.Terminal
}

func (v *vertex) markReached() {
	v.reached = true
	for _, k := range v.links {
		if k.to != nil && !k.to.reached {
			k.to.markReached()
		}
	}
}

// replaceFanInWithBadges reduces the lines into a node that ends many paths. It keeps only the line from the
// last node whose first edge leads there, which is the end of the main path.
func replaceFanInWithBadges(all []*vertex) {
	into, keep := map[*vertex][]*link{}, map[*vertex]*link{}
	for _, v := range all {
		for i, k := range v.lines() {
			if !k.to.halts() {
				continue
			}
			into[k.to] = append(into[k.to], k)
			if i == 0 {
				keep[k.to] = k
			}
		}
	}
	for halt, links := range into {
		for _, k := range links {
			if len(links) >= wideFanIn && k != keep[halt] {
				k.route = byBadge
			}
		}
	}
}

// lines returns the links that are not badges.
func (v *vertex) lines() []*link {
	return slices.DeleteFunc(slices.Clone(v.links), func(k *link) bool { return k.route == byBadge })
}

// order returns the nodes of the main column from top to bottom: what the
// entry leads to, then what only badges lead to, then what nothing does, then the finally node.
func order(all []*vertex, entry *vertex) []*vertex {
	entered := map[*vertex]bool{}
	for _, v := range all {
		for _, k := range v.lines() {
			entered[k.to] = true
		}
	}
	var column []*vertex
	for _, starts := range []func(*vertex) bool{
		func(v *vertex) bool { return v == entry },
		func(v *vertex) bool { return v.reached && !entered[v] },
		func(v *vertex) bool { return v.reached },
		func(v *vertex) bool { return !entered[v] && !v.finally },
		func(v *vertex) bool { return !v.finally },
		func(*vertex) bool { return true },
	} {
		for _, v := range all {
			if v.root == nil && starts(v) {
				v.findForwardLinks(v)
				part := v.place(nil)
				slices.Reverse(part)
				column = append(column, raiseReturningNodes(part)...)
			}
		}
	}
	linkColumn(column)
	return column
}

// findForwardLinks searches depth first to separate the links that lead down the page from those that lead back
// up.
func (v *vertex) findForwardLinks(root *vertex) {
	v.root, v.open = root, true
	lines := v.lines()
	if len(lines) == 0 {
		v.stepsToEnd = 1
	}
	for _, k := range lines {
		if k.to.root == nil {
			k.to.findForwardLinks(root)
		}
		if k.to.open || k.to.root != root {
			continue
		}
		v.forward = append(v.forward, k)
		k.to.parents++
		if k.to.stepsToEnd > 0 {
			v.stepsToEnd = max(v.stepsToEnd, k.to.stepsToEnd+1)
		}
	}
	v.open = false
	v.chooseMainChild()
}

// chooseMainChild picks the child that continues the main path: an each's item, or else a success or an approval
// that leads to an end, or else the longest way to an end.
func (v *vertex) chooseMainChild() {
	for _, k := range v.forward {
		e := k.edges[0]
		if e.Kind == loop.OnItem || k.to.stepsToEnd > 0 && (e.Kind == loop.OnExitZero || e.Label == loop.Approve) {
			v.mainChild = k.to
			return
		}
		if v.mainChild == nil || k.to.stepsToEnd > v.mainChild.stepsToEnd {
			v.mainChild = k.to
		}
	}
}

// place appends v to a bottom-up list, after everything below it. The main child is placed last, so that it ends
// up right under v unless another node leads to it as well.
func (v *vertex) place(upwards []*vertex) []*vertex {
	v.placed = true
	for _, k := range v.forward {
		if k.to == v.mainChild || k.edges[0].Kind == loop.OnDone {
			continue
		}
		if side := k.to.deadEnd(); side != nil {
			k.route = bySideChain
			linkColumn(side)
			v.sides = append(v.sides, side)
		}
	}
	for _, k := range slices.Backward(v.forward) {
		if k.route != bySideChain && k.to != v.mainChild && !k.to.placed {
			upwards = k.to.place(upwards)
		}
	}
	if v.mainChild != nil && !v.mainChild.placed {
		upwards = v.mainChild.place(upwards)
	}
	return append(upwards, v)
}

// deadEnd returns the nodes from v on if they form a plain chain that nothing
// else enters and that only turns back or ends, such as the fix of a test.
func (v *vertex) deadEnd() []*vertex {
	var side []*vertex
	for ; v != nil; v = v.mainChild {
		if v.parents != 1 || len(v.forward) > 1 || v.branches != nil {
			return nil
		}
		side = append(side, v)
	}
	return side
}

// linkColumn joins each node of a column to the next, where a line leads there.
func linkColumn(column []*vertex) {
	for i := 1; i < len(column); i++ {
		for _, k := range column[i-1].forward {
			if k.to == column[i] {
				k.route = byColumn
			}
		}
	}
}
