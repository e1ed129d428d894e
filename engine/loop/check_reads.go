package loop

import (
	"fmt"
	"slices"
)

// searchBudget limits how many edges checkEarlyReads visits, so that even the largest loop is checked quickly.
const searchBudget = 2_000_000

// checkEarlyReads warns about placeholders that, on some path, read an output or an artifact before it exists.
func (c *compiler) checkEarlyReads(g graph) {
	s := &pathSearch{graph: g, budget: searchBudget}
	writers := map[string][]*Node{}
	for _, n := range c.loop.Nodes {
		writers[n.Writes] = append(writers[n.Writes], n)
	}
	for _, n := range c.loop.Nodes {
		for _, ref := range n.refs() {
			var producers []*Node
			switch {
			case ref.Optional:
			case ref.Path[0] == "nodes":
				producers = []*Node{c.loop.parentOrSelf(ref.Path[1])}
			case ref.Path[0] == "artifacts" && len(ref.Path) == 2:
				producers = writers[ref.Path[1]]
			}
			if producers == nil {
				continue
			}
			if path, found := s.pathAvoiding(c.loop.parentOrSelf(n.ID), producers); found {
				c.reportEarlyRead(n, ref, producers[0], path)
			}
		}
	}
}

func (c *compiler) reportEarlyRead(n *Node, ref *Ref, producer *Node, path []Step) {
	how := "the run starts at " + n.ID
	if len(path) > 0 {
		how = formatPath(path)
	}
	message := fmt.Sprintf("{{%s}} can be read before %s has run: %s", ref.Name(), producer.ID, how)
	d := c.warnAt(n, codeEarlyRead, ref.Span, message, fmt.Sprintf("write {{%s?}} to get empty text in that case, or change the path", ref.Name()))
	d.Path = path
	// The fix is only safe if the span covers exactly the placeholder's text.
	if at := ref.Span; at.Start.Line == at.End.Line && at.End.Col-at.Start.Col == len([]rune(ref.Name()))+len("{{}}") {
		at.End.Col -= len("}}")
		at.Start = at.End
		d.fix("Allow it to be missing", at, "?")
	}
}

// pathSearch is a graph with a budget of edges that searches may still visit.
type pathSearch struct {
	graph
	budget int
}

// pathAvoiding returns a shortest path from the entry to target that passes none of the others. It searches
// backwards, because a node mostly reads from nodes that ran just before it.
func (s *pathSearch) pathAvoiding(target *Node, others []*Node) ([]Step, bool) {
	nextEdge := map[*Node]incomingEdge{target: {}}
	for queue := []*Node{target}; len(queue) > 0 && s.budget > 0; queue = queue[1:] {
		if n := queue[0]; n.ID == s.Entry {
			var path []Step
			for ; n != target; n = s.Node(nextEdge[n].To) {
				path = append(path, nextEdge[n].step())
			}
			return path, true
		}
		for _, a := range s.into[queue[0]] {
			s.budget--
			if _, seen := nextEdge[a.from]; !seen && !slices.Contains(others, a.from) && (a.Kind != OnCap || s.canReachCap(a.from, others)) {
				nextEdge[a.from], queue = a, append(queue, a.from)
			}
		}
	}
	return nil, false
}

// canReachCap reports whether a node can be visited repeatedly while none of the others runs.
func (s *pathSearch) canReachCap(n *Node, others []*Node) bool {
	before := func(n *Node) []*Node {
		s.budget--
		return slices.DeleteFunc(s.predecessors(n), func(p *Node) bool { return s.budget <= 0 || slices.Contains(others, p) })
	}
	return n.Writes != "" || n.Route != "" || s.reachable(before(n), before)[n]
}
