package loop

import (
	"fmt"
	"slices"
)

// searchBudget bounds the edges looked at for early reads, so that the largest loop is still checked at once.
const searchBudget = 2_000_000

// checkEarlyReads warns of placeholders for what some path has not made yet.
func (c *compiler) checkEarlyReads(g graph) {
	s := &search{graph: g, budget: searchBudget}
	writers := map[string][]*Node{}
	for _, n := range c.loop.Nodes {
		writers[n.Writes] = append(writers[n.Writes], n)
	}
	for _, n := range c.loop.Nodes {
		for _, ref := range n.refs() {
			var makers []*Node
			switch {
			case ref.Optional:
			case ref.Path[0] == "nodes":
				makers = []*Node{c.loop.place(ref.Path[1])}
			case ref.Path[0] == "artifacts" && len(ref.Path) == 2:
				makers = writers[ref.Path[1]]
			}
			if makers == nil {
				continue
			}
			if path, found := s.avoiding(c.loop.place(n.ID), makers); found {
				c.earlyRead(n, ref, makers[0], path)
			}
		}
	}
}

func (c *compiler) earlyRead(n *Node, ref *Ref, maker *Node, path []Step) {
	how := "the run starts at " + n.ID
	if len(path) > 0 {
		how = spell(path)
	}
	message := fmt.Sprintf("{{%s}} can be read before %s has run: %s", ref.Name(), maker.ID, how)
	d := c.warnAt(n, codeEarlyRead, ref.Span, message, fmt.Sprintf("write {{%s?}} to get nothing then, or change the path", ref.Name()))
	d.Path = path
	// A span that is not the placeholder's very text cannot be edited by offset.
	if at := ref.Span; at.Start.Line == at.End.Line && at.End.Col-at.Start.Col == len([]rune(ref.Name()))+len("{{}}") {
		at.End.Col -= len("}}")
		at.Start = at.End
		d.fix("Allow it to be missing", at, "?")
	}
}

type search struct {
	graph
	budget int
}

// avoiding returns a shortest path from the entry to a node on which none of the others runs.
// It searches backwards, since what a node reads has mostly run just before it.
func (s *search) avoiding(target *Node, others []*Node) ([]Step, bool) {
	onward := map[*Node]arc{target: {}}
	for queue := []*Node{target}; len(queue) > 0 && s.budget > 0; queue = queue[1:] {
		if n := queue[0]; n.ID == s.Entry {
			var path []Step
			for ; n != target; n = s.Node(onward[n].To) {
				path = append(path, onward[n].step())
			}
			return path, true
		}
		for _, a := range s.into[queue[0]] {
			s.budget--
			if _, seen := onward[a.from]; !seen && !slices.Contains(others, a.from) && (a.Kind != OnCap || s.repeats(a.from, others)) {
				onward[a.from], queue = a, append(queue, a.from)
			}
		}
	}
	return nil, false
}

// repeats reports whether a node can come to its cap while none of the others runs.
func (s *search) repeats(n *Node, others []*Node) bool {
	before := func(n *Node) []*Node {
		s.budget--
		return slices.DeleteFunc(s.predecessors(n), func(p *Node) bool { return s.budget <= 0 || slices.Contains(others, p) })
	}
	return n.Writes != "" || n.Route != "" || s.spread(before(n), before)[n]
}
