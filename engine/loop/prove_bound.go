package loop

import (
	"fmt"
	"slices"
)

// branchVisits is how often a branch opens in one round if its answers miss its schema. The machine has the same number.
const branchVisits = 3

// resolveCalls is how often the resolve agent of a merge is called for one child at most. The machine has the same number.
const resolveCalls = 2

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

// CallBound computes the bound from the caps. A person can resume a run at any node, so the bound is that of the
// costliest path from any node, with each cycle repeated up to its caps.
func (l *Loop) CallBound() Bound {
	automaticTargets := func(n *Node) []*Node {
		var next []*Node
		for _, e := range n.Edges {
			if e.automatic() {
				next = append(next, l.Node(e.To))
			}
		}
		return next
	}
	most, from, perItem := 0, map[*Node]int{}, false
	for _, group := range stronglyConnected(l.Nodes, automaticTargets) {
		own, later, in := 0, 0, setOf(group)
		for _, n := range group {
			visits := 1
			if len(group) > 1 || n.hasEdge(OnOutcome) || n.Schema != nil && n.Parent == "" || slices.Contains(automaticTargets(n), n) {
				visits = l.mostVisits(n, in, map[*Node]bool{})
			}
			for _, next := range automaticTargets(n) {
				later = max(later, from[next])
			}
			own, perItem = own+cappedProduct(visits, l.callsOf(n)), perItem || n.Kind == Each && len(group) > 1 || n.Sub != nil && n.subloopBound().PerItem
		}
		for _, n := range group {
			from[n] = own + later
		}
		most = max(most, own+later)
	}
	if s := l.Supervisor; s != nil {
		// Each consultation is a call, and may reset the counters.
		most = cappedProduct(most, s.MaxCalls) + most + cappedProduct(1, s.MaxCalls)
	}
	return Bound{Calls: most, PerItem: perItem}
}

// cappedProduct returns a*b, but at most 1e12, so that the result cannot overflow.
func cappedProduct(a, b int) int { return int(min(float64(a)*float64(b), 1e12)) }

// mostVisits returns how often a node can be visited within a component: its cap, times the number of times that
// visits_per can reset its count.
func (l *Loop) mostVisits(n *Node, group, counting map[*Node]bool) int {
	per := l.Node(n.VisitsPer)
	counting[n] = true
	if !group[per] || per.Kind == Each || counting[per] {
		return n.MaxVisits
	}
	return cappedProduct(n.MaxVisits, l.mostVisits(per, group, counting)+1)
}

// callsOf returns the largest number of agent calls that one visit of the node can make.
func (l *Loop) callsOf(n *Node) int {
	calls := 0
	if n.Kind == Prompt {
		calls = 1 + cappedProduct(1, n.Retry.Times)
	}
	if n.Sub != nil {
		calls = n.subloopBound().Calls
	}
	if n.Parent != "" && n.Schema != nil {
		calls *= branchVisits
	}
	for _, id := range n.Branches {
		calls += l.callsOf(l.Node(id))
	}
	return calls
}

// subloopBound returns the bound of one visit of a subloop. A list whose length the file does not give counts as one item.
func (n *Node) subloopBound() Bound {
	b := n.Sub.child.bound
	if merge := n.Sub.Merge; merge != nil && merge.Resolve != "" {
		b.Calls += resolveCalls
	}
	if n.Items != nil {
		b.Calls = cappedProduct(b.Calls, len(n.Items))
	} else if n.HasList() && b.Calls > 0 {
		b.PerItem = true
	}
	return b
}
