package loop

import "slices"

// searchBudget limits how many edges one pathSearch visits, so that even the largest loop is checked quickly.
const searchBudget = 2_000_000

// pathSearch is a graph with a budget of edges that searches may still visit. It searches backwards, because a
// node mostly depends on nodes that ran just before it.
type pathSearch struct {
	graph
	budget int
}

func newPathSearch(g graph) *pathSearch { return &pathSearch{graph: g, budget: searchBudget} }

// oneOf returns a function that reports whether a node is among the given ones.
func oneOf(nodes ...*Node) func(*Node) bool {
	return func(n *Node) bool { return slices.Contains(nodes, n) }
}

// fromEntry returns a shortest path from the entry to target that passes no avoided node.
func (s *pathSearch) fromEntry(target *Node, avoid func(*Node) bool) ([]Step, bool) {
	return s.from(s.Node(s.Entry), target, avoid)
}

// fromEdge returns a shortest path to target that leaves an each by that kind of edge, does not come back to the
// each, and does not pass the node without, which may be nil.
func (s *pathSearch) fromEdge(each *Node, kind EdgeKind, target, without *Node) ([]Step, bool) {
	e, _ := each.Edge(kind, "")
	first := s.Node(e.To)
	if first == nil {
		return nil, false
	}
	path, found := s.from(first, target, oneOf(each, without))
	return append([]Step{incomingEdge{each, e}.step()}, path...), found
}

// from returns a shortest path from start to target on which the run leaves no avoided node.
func (s *pathSearch) from(start, target *Node, avoid func(*Node) bool) ([]Step, bool) {
	nextEdge := map[*Node]incomingEdge{target: {}}
	for queue := []*Node{target}; len(queue) > 0 && s.budget > 0; queue = queue[1:] {
		if n := queue[0]; n == start {
			var path []Step
			for ; n != target; n = s.Node(nextEdge[n].To) {
				path = append(path, nextEdge[n].step())
			}
			return path, true
		}
		for _, a := range s.into[queue[0]] {
			s.budget--
			if _, seen := nextEdge[a.from]; !seen && !avoid(a.from) && (a.Kind != OnCap || s.canReachCap(a.from, avoid)) {
				nextEdge[a.from], queue = a, append(queue, a.from)
			}
		}
	}
	return nil, false
}

// canReachCap reports whether a node can be visited repeatedly while no avoided node runs.
func (s *pathSearch) canReachCap(n *Node, avoid func(*Node) bool) bool {
	before := func(n *Node) []*Node {
		s.budget--
		return slices.DeleteFunc(s.predecessors(n), func(p *Node) bool { return s.budget <= 0 || avoid(p) })
	}
	return n.Writes != "" || n.Route != "" || n.Schema != nil || s.reachable(before(n), before)[n]
}
