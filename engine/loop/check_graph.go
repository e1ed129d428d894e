package loop

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// graph is a loop with an index of the edges into each node.
type graph struct {
	*Loop
	into map[*Node][]incomingEdge
}

// incomingEdge is an edge together with the node that it leaves.
type incomingEdge struct {
	from *Node
	Edge
}

func (a incomingEdge) step() Step { return Step{From: a.from.ID, Edge: a.Label, To: a.To} }

func newGraph(l *Loop) graph {
	g := graph{Loop: l, into: make(map[*Node][]incomingEdge, len(l.Nodes))}
	for _, n := range l.Nodes {
		for _, e := range n.Edges {
			if to := l.Node(e.To); to != nil {
				g.into[to] = append(g.into[to], incomingEdge{n, e})
			}
		}
	}
	return g
}

func (g graph) successors(n *Node) []*Node {
	var nodes []*Node
	for _, e := range n.Edges {
		if to := g.Node(e.To); to != nil {
			nodes = append(nodes, to)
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

// reachable returns the given nodes and every node that can be reached from them through next.
func (graph) reachable(nodes []*Node, next func(*Node) []*Node) map[*Node]bool {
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
	refs := slices.Concat(n.Text.Refs(), n.Cwd.Refs(), n.Show.Refs(), n.LabelText.Refs(), n.Test.Refs(), n.When.Refs(), n.Setup.refs(), n.Tasks.Refs(), n.Sub.refs())
	for _, item := range n.Items {
		refs = append(refs, item.Refs()...)
	}
	for _, name := range slices.Sorted(maps.Keys(n.Env)) {
		refs = append(refs, n.Env[name].Refs()...)
	}
	return refs
}

// parentOrSelf returns the parallel node of which the node is a branch, or else the node itself. That is where
// the run stands while the node runs.
func (l *Loop) parentOrSelf(id string) *Node {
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

// formatPath writes a path as "plan (ok) → build". It leaves out the middle of a long path.
func formatPath(path []Step) string {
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

// stronglyConnected returns the strongly connected components of a graph, by Tarjan's algorithm. Each component
// comes after all those that it leads to.
func stronglyConnected(nodes []*Node, next func(*Node) []*Node) [][]*Node {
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
