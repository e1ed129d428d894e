package loop

import "slices"

// automatic reports whether a run follows the edge to another node without any action by a person.
func (e Edge) automatic() bool {
	return e.Kind != OnHuman && e.Kind != OnDecision && !e.Ask && !e.Parks()
}

// checkCycles refuses cycles that can repeat forever. In each strongly connected component it removes the edges
// that can be taken only a limited number of times, and then examines the remaining edges in the same way.
func (c *compiler) checkCycles() {
	if c.checkIfCycles() {
		return
	}
	l, left := c.loop, map[*Node][]Edge{}
	for _, n := range l.Nodes {
		left[n] = slices.DeleteFunc(slices.Clone(n.Edges), func(e Edge) bool { return !e.automatic() })
	}
	next := func(n *Node) []*Node {
		var nodes []*Node
		for _, e := range left[n] {
			nodes = append(nodes, l.Node(e.To))
		}
		return nodes
	}
	for groups := [][]*Node{l.Nodes}; len(groups) > 0; groups = groups[1:] {
		for _, group := range stronglyConnected(groups[0], next) {
			in, cyclic, bounded := setOf(group), false, false
			for _, n := range group {
				left[n] = slices.DeleteFunc(left[n], func(e Edge) bool { return !in[l.Node(e.To)] })
				listRestarts := slices.ContainsFunc(left[n], func(e Edge) bool { return e.Kind == OnDone })
				capNeverResets, before := n.MaxVisits > 0 && !in[l.Node(n.VisitsPer)], len(left[n])
				left[n] = slices.DeleteFunc(left[n], func(e Edge) bool { return capNeverResets && e.Kind != OnCap || e.Kind == OnItem && !listRestarts })
				cyclic, bounded = cyclic || before > 0, bounded || len(left[n]) < before
			}
			if bounded {
				groups = append(groups, group)
			} else if cyclic {
				c.reportUnboundedCycle(group, left)
			}
		}
	}
}

// checkIfCycles refuses cycles of if nodes alone, even with a cap, and reports whether there is one.
// Nothing runs on such a cycle, so it would only spin.
func (c *compiler) checkIfCycles() (found bool) {
	l, edges := c.loop, map[*Node][]Edge{}
	ifs := slices.DeleteFunc(slices.Clone(l.Nodes), func(n *Node) bool { return n.Kind != If })
	next := func(n *Node) []*Node {
		return slices.DeleteFunc(graph{Loop: l}.successors(n), func(to *Node) bool { return to.Kind != If })
	}
	for _, group := range stronglyConnected(ifs, next) {
		in := setOf(group)
		for _, n := range group {
			edges[n] = slices.DeleteFunc(slices.Clone(n.Edges), func(e Edge) bool { return !in[l.Node(e.To)] })
		}
		if len(edges[group[0]]) > 0 {
			path := l.findCycle(group, edges)
			c.fail(codeUnboundedCycle, l.spanOf(path[len(path)-1]), "nothing runs on this cycle, so its tests would only repeat: "+formatPath(path),
				"lead it through a node that does work, or to park").Path = path
			found = true
		}
	}
	return found
}

// reportUnboundedCycle reports one cycle among the remaining edges of a component.
func (c *compiler) reportUnboundedCycle(group []*Node, edges map[*Node][]Edge) {
	path := c.loop.findCycle(group, edges)
	c.fail(codeUnboundedCycle, c.loop.spanOf(path[len(path)-1]), "this cycle can repeat forever: "+formatPath(path),
		"give one of these nodes a max_visits without visits_per, and an on_cap that leaves the cycle; or add a gate").Path = path
}

// findCycle returns one cycle among the edges within a component.
func (l *Loop) findCycle(group []*Node, edges map[*Node][]Edge) []Step {
	var path []Step
	at, place := group[0], map[*Node]int{}
	for place[at] == 0 {
		e := edges[at][0]
		path = append(path, Step{From: at.ID, Edge: e.Label, To: e.To})
		place[at], at = len(path), l.Node(e.To)
	}
	return path[place[at]-1:]
}

// checkCapsInLists warns about nodes in the body of an each whose default cap counts the visits of all items
// together. With a long list, a healthy run would reach that cap.
func (c *compiler) checkCapsInLists() {
	gated := map[string]bool{}
	for _, n := range c.loop.Nodes {
		gated[n.List] = gated[n.List] || n.Kind == Gate
	}
	affected := slices.DeleteFunc(slices.Clone(c.loop.Nodes), func(n *Node) bool {
		own := n.CapSpan.Start.Line >= n.Body.Start.Line && n.CapSpan.End.Line <= n.Body.End.Line && n.CapSpan != n.Span
		return n.List == "" || n.MaxVisits == 0 || n.VisitsPer != "" || own || gated[n.List]
	})
	if len(affected) > 0 {
		c.warnAboutNodes(affected, codeCapAcrossItems, "the visits of all items count against the cap of %s",
			"add visits_per: "+affected[0].List+" to count them for each item, or set max_visits")
	}
}
