package loop

import (
	"fmt"
	"slices"
)

// Bound is the most agent calls that a run can make between two human moves.
// A call that is repeated after a rate limit or a crash counts once.
type Bound struct {
	Calls   int
	PerItem bool // Calls counts each list as one item
}

func (b Bound) String() string {
	calls := fmt.Sprintf("at most %d agent calls", b.Calls)
	switch b.Calls {
	case 0:
		return "no agent calls"
	case 1:
		calls = "at most 1 agent call"
	}
	if b.PerItem {
		calls += " for each item"
	}
	return calls + " between human moves"
}

// CallBound works the bound out from the caps. A person can resume a run at any
// node, so it is that of the costliest path, on which each cycle runs up to its caps.
func (l *Loop) CallBound() Bound {
	unaided := func(n *Node) []*Node {
		var next []*Node
		for _, e := range n.Edges {
			if e.unaided() {
				next = append(next, l.Node(e.To))
			}
		}
		return next
	}
	most, from, perItem := 0, map[*Node]int{}, false
	for _, group := range components(l.Nodes, unaided) {
		own, later, in := 0, 0, setOf(group)
		for _, n := range group {
			visits := 1
			if len(group) > 1 || n.has(OnOutcome) || slices.Contains(unaided(n), n) {
				visits = l.mostVisits(n, in, map[*Node]bool{})
			}
			for _, next := range unaided(n) {
				later = max(later, from[next])
			}
			own, perItem = own+times(visits, l.callsOf(n)), perItem || n.Kind == Each && len(group) > 1
		}
		for _, n := range group {
			from[n] = own + later
		}
		most = max(most, own+later)
	}
	if s := l.Supervisor; s != nil {
		// Each consultation is a call, and may reset the counters.
		most = times(most, s.MaxCalls) + most + times(1, s.MaxCalls)
	}
	return Bound{Calls: most, PerItem: perItem}
}

// times multiplies, up to a number that is as good as no bound.
func times(a, b int) int { return int(min(float64(a)*float64(b), 1e12)) }

// mostVisits returns a node's cap, for as many rounds as its visits_per can begin within the group.
func (l *Loop) mostVisits(n *Node, group, counting map[*Node]bool) int {
	per := l.Node(n.VisitsPer)
	counting[n] = true
	if !group[per] || per.Kind == Each || counting[per] {
		return n.MaxVisits
	}
	return times(n.MaxVisits, l.mostVisits(per, group, counting)+1)
}

// callsOf returns the most agent calls of one visit.
func (l *Loop) callsOf(n *Node) int {
	calls := 0
	if n.Kind == Prompt {
		calls = 1 + times(1, n.Retry.Times)
	}
	for _, id := range n.Branches {
		calls += l.callsOf(l.Node(id))
	}
	return calls
}
