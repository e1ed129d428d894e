package loop

import "fmt"

// Bound is the most agent calls that a run can make between two human moves.
// A call that is repeated after a rate limit or a crash counts once.
type Bound struct {
	Calls int
}

func (b Bound) String() string {
	switch b.Calls {
	case 0:
		return "no agent calls"
	case 1:
		return "at most 1 agent call between human moves"
	}
	return fmt.Sprintf("at most %d agent calls between human moves", b.Calls)
}

// CallBound works the bound out from the caps. A person can resume a run at any
// node, so it is that of the costliest path, on which each cycle runs up to its caps.
func (l *Loop) CallBound() Bound {
	unaided := func(n *Node) []*Node {
		var next []*Node
		for _, e := range n.Edges {
			if e.Kind != OnHuman && e.Kind != OnDecision && !e.Ask && !e.Parks() {
				next = append(next, l.Node(e.To))
			}
		}
		return next
	}
	most, from := 0, map[*Node]int{}
	for _, group := range components(l.Nodes, unaided) {
		own, later := 0, 0
		for _, n := range group {
			cycles := len(group) > 1 || n.Writes != ""
			for _, next := range unaided(n) {
				cycles, later = cycles || next == n, max(later, from[next])
			}
			own += n.calls(cycles)
		}
		for _, n := range group {
			from[n] = own + later
		}
		most = max(most, own+later)
	}
	if s := l.Supervisor; s != nil {
		// Each consultation is a call, and may reset the counters.
		most = most*(s.MaxCalls+1) + s.MaxCalls
	}
	return Bound{Calls: most}
}

func (n *Node) calls(cycles bool) int {
	switch {
	case n.Kind != Prompt:
		return 0
	case cycles:
		return n.MaxVisits
	}
	return 1
}

// components returns the groups of nodes that can reach one another, each after all that it leads to (Tarjan).
func components(nodes []*Node, next func(*Node) []*Node) [][]*Node {
	var groups [][]*Node
	var stack []*Node
	const done = 1 << 30
	low := make(map[*Node]int, len(nodes))
	var visit func(*Node)
	visit = func(n *Node) {
		stack = append(stack, n)
		place := len(stack)
		low[n] = place
		for _, m := range next(n) {
			if low[m] == 0 {
				visit(m)
			}
			low[n] = min(low[n], low[m])
		}
		if low[n] == place {
			group := append([]*Node(nil), stack[place-1:]...)
			for _, m := range group {
				low[m] = done
			}
			groups, stack = append(groups, group), stack[:place-1]
		}
	}
	for _, n := range nodes {
		if low[n] == 0 {
			visit(n)
		}
	}
	return groups
}
