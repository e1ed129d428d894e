package machine

import (
	"maps"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// reachable returns the nodes that can be reached from the entry, and from
// more if it is a node, along the edges that open allows.
func (m Machine) reachable(open func(*loop.Node, loop.Edge) bool, more string) map[string]bool {
	return m.spread(open, m.Loop.Entry, more)
}

// spread returns those nodes, and all that they lead to along the edges that open allows.
func (m Machine) spread(open func(*loop.Node, loop.Edge) bool, from ...string) map[string]bool {
	seen := map[string]bool{}
	for queue := from; len(queue) > 0; queue = queue[1:] {
		n := m.Loop.Node(queue[0])
		if n == nil || seen[n.ID] {
			continue
		}
		seen[n.ID] = true
		for _, e := range n.Edges {
			if open(n, e) {
				queue = append(queue, e.To)
			}
		}
	}
	return seen
}

// approved reports whether an approval is in force at a gate, of just the files that the gate freezes.
func (m Machine) approved(gate *loop.Node) bool {
	g := m.State.Gates[gate.ID]
	last, _ := g.Last()
	return g.InForce && last.Approved && slices.Equal(slices.Sorted(maps.Keys(last.Judged)), slices.Sorted(slices.Values(m.gateFiles(gate))))
}

// byMachine allows the edges that need no person, and the approvals in force that are not of an earlier item.
func (m Machine) byMachine(n *loop.Node, e loop.Edge) bool {
	if e.Kind == loop.OnDecision {
		return e.Label == loop.Approve && m.approved(n) && !m.earlierItem(n.ID)
	}
	return e.Kind != loop.OnHuman
}

// byHistory allows every edge but a decision that the run does not have.
func (m Machine) byHistory(n *loop.Node, e loop.Edge) bool {
	switch {
	case e.Kind != loop.OnDecision:
		return true
	case e.Label == loop.Approve:
		return m.approved(n)
	}
	return slices.ContainsFunc(m.State.Gates[n.ID].History, func(j Judgement) bool { return !j.Approved })
}

// lastHumanTarget returns where the latest human move led, or "". A move within an earlier item counts as one to its list.
func (m Machine) lastHumanTarget() string {
	var since []*loop.Node
	for _, t := range slices.Backward(m.State.History) {
		if t.Human {
			for _, each := range since {
				if m.body(each)[t.To] {
					t.To = each.ID
				}
			}
			return t.To
		}
		if n := m.Loop.Node(t.To); n != nil && n.Kind == loop.Each && !slices.Contains(since, n) {
			since = append(since, n)
		}
	}
	return ""
}

// breach says how the run, after those further steps, could break a requirement of the loop. It is empty if it cannot.
func (m Machine) breach(more ...loop.Step) string {
	if len(m.Loop.Require) == 0 {
		return ""
	}
	var steps []loop.Step
	early := false // the run parked before the visit of the node that it had entered
	for _, t := range m.State.History {
		if t.To == "" {
			early = t.Edge == "" || t.Edge == "on_cap"
		}
		if !early || t.To != "" && t.Edge != EdgeResume {
			steps, early = append(steps, loop.Step{From: t.From, Edge: t.Edge, To: t.To}), false
		}
	}
	return m.Loop.Breach(append(steps, more...))
}
