package loop

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// graph is a loop's edges, looked at from both ends.
type graph struct {
	*Loop
	into map[*Node][]arc
}

// arc is an edge and the node that it leaves.
type arc struct {
	from *Node
	Edge
}

func (a arc) step() Step { return Step{From: a.from.ID, Edge: a.Label, To: a.To} }

func newGraph(l *Loop) graph {
	g := graph{Loop: l, into: make(map[*Node][]arc, len(l.Nodes))}
	for _, n := range l.Nodes {
		for _, e := range n.Edges {
			if to := l.Node(e.To); to != nil {
				g.into[to] = append(g.into[to], arc{n, e})
			}
		}
	}
	return g
}

func (g graph) successors(n *Node) []*Node {
	var nodes []*Node
	for _, e := range n.Edges {
		if !e.Parks() {
			nodes = append(nodes, g.Node(e.To))
		}
	}
	return nodes
}

func (g graph) predecessors(n *Node) []*Node {
	var nodes []*Node
	for _, a := range g.into[n] {
		nodes = append(nodes, a.from)
	}
	return nodes
}

// spread returns the nodes and all that next leads to from them.
func (graph) spread(nodes []*Node, next func(*Node) []*Node) map[*Node]bool {
	seen := map[*Node]bool{}
	for queue := slices.Clip(nodes); len(queue) > 0; queue = queue[1:] {
		if n := queue[0]; !seen[n] {
			seen[n], queue = true, append(queue, next(n)...)
		}
	}
	return seen
}

// refs returns the placeholders that a visit of the node reads.
func (n *Node) refs() []*Ref {
	refs := slices.Concat(n.Text.Refs(), n.Cwd.Refs(), n.Show.Refs())
	for _, item := range n.Items {
		refs = append(refs, item.Refs()...)
	}
	for _, name := range slices.Sorted(maps.Keys(n.Env)) {
		refs = append(refs, n.Env[name].Refs()...)
	}
	return refs
}

// place returns the node at which a run stands while this one runs: a branch's parallel, or else itself.
func (l *Loop) place(id string) *Node {
	if n := l.Node(id); n.Parent == "" {
		return n
	}
	return l.Node(l.Node(id).Parent)
}

// spanOf returns where the edge of a step is written, or else its node.
func (l *Loop) spanOf(s Step) Span {
	n := l.Node(s.From)
	if i := slices.IndexFunc(n.Edges, func(e Edge) bool { return e.Label == s.Edge && e.To == s.To }); i >= 0 {
		return n.Edges[i].Span
	}
	return n.Span
}

// spell writes a path as "plan (ok) → build". A long one loses its middle.
func spell(path []Step) string {
	const ends = 6
	var words []string
	for _, s := range path {
		if s.Edge == resume {
			s.From = park
		}
		words = append(words, s.From+" ("+s.Edge+")")
	}
	if len(words) > 2*ends+1 {
		words = slices.Replace(words, ends, len(words)-ends, "…")
	}
	return strings.Join(append(words, cmp.Or(path[len(path)-1].To, park)), " → ")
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

func setOf(nodes []*Node) map[*Node]bool {
	set := make(map[*Node]bool, len(nodes))
	for _, n := range nodes {
		set[n] = true
	}
	return set
}
