package loop

import "slices"

// unaided reports whether a run takes the edge to a node with no person's help.
func (e Edge) unaided() bool {
	return e.Kind != OnHuman && e.Kind != OnDecision && !e.Ask && !e.Parks()
}

// checkCycles refuses a cycle that nothing bounds. Within a group of nodes that lead to one another,
// it takes away the edges that can be followed only so often, and looks again at what is left.
func (c *compiler) checkCycles() {
	l, left := c.loop, map[*Node][]Edge{}
	for _, n := range l.Nodes {
		left[n] = slices.DeleteFunc(slices.Clone(n.Edges), func(e Edge) bool { return !e.unaided() })
	}
	next := func(n *Node) []*Node {
		var nodes []*Node
		for _, e := range left[n] {
			nodes = append(nodes, l.Node(e.To))
		}
		return nodes
	}
	for groups := [][]*Node{l.Nodes}; len(groups) > 0; groups = groups[1:] {
		for _, group := range components(groups[0], next) {
			in, cyclic, bounded := setOf(group), false, false
			for _, n := range group {
				left[n] = slices.DeleteFunc(left[n], func(e Edge) bool { return !in[l.Node(e.To)] })
				refills := slices.ContainsFunc(left[n], func(e Edge) bool { return e.Kind == OnDone })
				stays, before := n.MaxVisits > 0 && !in[l.Node(n.VisitsPer)], len(left[n])
				left[n] = slices.DeleteFunc(left[n], func(e Edge) bool { return stays && e.Kind != OnCap || e.Kind == OnItem && !refills })
				cyclic, bounded = cyclic || before > 0, bounded || len(left[n]) < before
			}
			if bounded {
				groups = append(groups, group)
			} else if cyclic {
				c.unbounded(group, left)
			}
		}
	}
}

func (c *compiler) unbounded(group []*Node, edges map[*Node][]Edge) {
	var path []Step
	at, place := group[0], map[*Node]int{}
	for place[at] == 0 {
		e := edges[at][0]
		path = append(path, Step{From: at.ID, Edge: e.Label, To: e.To})
		place[at], at = len(path), c.loop.Node(e.To)
	}
	path = path[place[at]-1:]
	c.fail(codeUnboundedCycle, c.loop.spanOf(path[len(path)-1]), "nothing bounds this cycle: "+spell(path),
		"give it a node whose cap stays (no visits_per on the cycle) and whose on_cap leads out, or a gate").Path = path
}

// checkCapsInLists warns of nodes whose default cap would end a healthy run at one of the later items.
func (c *compiler) checkCapsInLists() {
	gated := map[string]bool{}
	for _, n := range c.loop.Nodes {
		gated[n.List] = gated[n.List] || n.Kind == Gate
	}
	lasting := slices.DeleteFunc(slices.Clone(c.loop.Nodes), func(n *Node) bool {
		own := n.CapSpan.Start.Line >= n.Body.Start.Line && n.CapSpan.End.Line <= n.Body.End.Line && n.CapSpan != n.Span
		return n.List == "" || n.MaxVisits == 0 || n.VisitsPer != "" || own || gated[n.List]
	})
	if len(lasting) > 0 {
		c.warnOfAll(lasting, codeCapAcrossItems, "the visits of all items count against the cap of %s",
			"add visits_per: "+lasting[0].List+" to count them for each item, or set max_visits")
	}
}
