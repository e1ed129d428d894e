package machine

import (
	"maps"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// reachable returns the nodes that can be reached from the entry, or from the node also, along the edges that allows accepts.
func (m Machine) reachable(allows func(*loop.Node, loop.Edge) bool, also string) map[string]bool {
	return m.reachableFrom(allows, m.Loop.Entry, also)
}

// reachableFrom returns the given nodes, and all that they lead to along the edges that allows accepts.
func (m Machine) reachableFrom(allows func(*loop.Node, loop.Edge) bool, from ...string) map[string]bool {
	seen := map[string]bool{}
	for queue := from; len(queue) > 0; queue = queue[1:] {
		n := m.Loop.Node(queue[0])
		if n == nil || seen[n.ID] {
			continue
		}
		seen[n.ID] = true
		for _, e := range n.Edges {
			if allows(n, e) {
				queue = append(queue, e.To)
			}
		}
	}
	return seen
}

// approved reports whether a gate has an approval in force that covers exactly the files that the gate freezes.
func (m Machine) approved(gate *loop.Node) bool {
	g := m.State.Gates[gate.ID]
	last, _ := g.Last()
	return g.InForce && last.Approved && slices.Equal(slices.Sorted(maps.Keys(last.Judged)), slices.Sorted(slices.Values(m.gateFiles(gate))))
}

// needsNoPerson reports whether the run may take an edge without asking a person. An approval counts if it is in force and was
// not given for an earlier item.
func (m Machine) needsNoPerson(n *loop.Node, e loop.Edge) bool {
	if e.Kind == loop.OnDecision {
		return e.Label == loop.Approve && m.approved(n) && !m.decidedOnEarlierItem(n.ID)
	}
	return e.Kind != loop.OnHuman
}

// jumpSkipsPerson reports whether a jump to a node would get round a decision or a human move. A jump to a spare node, to which
// no path leads from the entry, does so only if that node leads on to one that needs a person.
func (m Machine) jumpSkipsPerson(to string) bool {
	free := m.reachable(m.needsNoPerson, m.lastHumanTarget())
	if free[to] {
		return false
	}
	onSomePath := m.reachable(func(*loop.Node, loop.Edge) bool { return true }, "")
	for id := range m.reachableFrom(m.needsNoPerson, to) {
		if onSomePath[id] && !free[id] {
			return true
		}
	}
	// A spare node can also lie behind a spare gate or a spare node's human move.
	return slices.ContainsFunc(m.Loop.Nodes, func(n *loop.Node) bool {
		return slices.ContainsFunc(n.Edges, func(e loop.Edge) bool {
			return !m.needsNoPerson(n, e) && !free[e.To] && m.reachableFrom(m.needsNoPerson, e.To)[to]
		})
	})
}

// allowedByDecisions reports whether the run could have taken an edge. A gate's edge needs the matching decision; any other
// edge is allowed.
func (m Machine) allowedByDecisions(n *loop.Node, e loop.Edge) bool {
	switch {
	case e.Kind != loop.OnDecision:
		return true
	case e.Label == loop.Approve:
		return m.approved(n)
	}
	return slices.ContainsFunc(m.State.Gates[n.ID].History, func(j Judgement) bool { return j.Choice == e.Label })
}

// lastHumanTarget returns the node that the latest human move led to, or "". If that move was made within an earlier item of an
// each, it returns the each.
func (m Machine) lastHumanTarget() string {
	var since []*loop.Node
	for _, t := range slices.Backward(m.State.History) {
		if t.Human {
			for _, each := range since {
				if m.eachBody(each)[t.To] {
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

// requireViolation says how the run could break one of the loop's require rules after those further steps. It returns "" if it
// cannot.
func (m Machine) requireViolation(more ...loop.Step) string {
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
