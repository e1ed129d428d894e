package loop

import (
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// Sketch is like Parse, but for a text with errors it returns as much of the loop as can be understood, so that it can
// be drawn. The loop is nil only if the text cannot be read as YAML or JSON, or is too large.
//
// Such a loop reports IsSketch, and cannot be run or rehearsed. It may have no name, entry or nodes. A node may have
// any Kind, and lack any field. An edge, a branch or the entry may name a node that does not exist.
func Sketch(path string, text []byte, opts Options) (*Loop, []Diagnostic) {
	c := compileText(path, text, opts, lineage{})
	l, found := c.result()
	if l == nil && c.root != nil {
		l = c.sketch()
	}
	return l, found
}

// IsSketch reports whether the loop was made from a text with errors, by Sketch or with Options.Draft.
func (l *Loop) IsSketch() bool { return l.sketch }

// edgePlace identifies an edge by its node and the span of its target.
type edgePlace struct {
	from *Node
	at   Span
}

// sketch tidies the loop of a text with errors. It runs after all diagnostics are found, so it changes none of them.
func (c *compiler) sketch() *Loop {
	l := c.loop
	l.sketch = true
	for _, p := range c.root.Get("nodes").Entries() {
		if n := l.Node(p.Key.Text); n != nil && !n.Kind.valid() {
			c.untypedEdges(n, p.Value)
		}
	}
	for _, n := range l.Nodes {
		n.Edges = slices.DeleteFunc(n.Edges, func(e Edge) bool { return e.Parks() && c.blankTargets[edgePlace{n, e.Span}] })
		n.Branches = l.drawableBranches(n)
	}
	l.assignLists()
	return l
}

// untypedEdges gives a node whose type is missing or wrong the edges that its text names, so that the graph keeps its
// shape while the type is being typed.
func (c *compiler) untypedEdges(n *Node, v *tree.Value) {
	kinds := map[string]EdgeKind{
		"exit_0": OnExitZero, "exit_non_zero": OnExitNonZero, "stdout_matches": OnStdout, "stderr_matches": OnStderr,
		"default": OnDefault, "item": OnItem, "done": OnDone, "unchanged": OnUnchanged,
	}
	for _, p := range v.Get("on").Entries() {
		e := Edge{Kind: OnDecision, Label: p.Key.Text}
		if kind, ok := kinds[e.Label]; ok {
			e.Kind = kind
		}
		for _, to := range p.Value.Elements() {
			if to.Is(tree.Map) {
				to = to.Get("next")
			}
			c.addEdge(n, e, to)
		}
	}
	for _, p := range v.Get("outcomes").Entries() {
		e, to := Edge{Kind: OnOutcome, Label: p.Key.Text}, p.Value
		if ask := to.Get("ask"); ask != nil {
			e.Ask, to = true, ask
		}
		c.addEdge(n, e, to)
	}
	for _, e := range []Edge{{Kind: OnNext, Label: "next"}, {Kind: OnThen, Label: "then"}, {Kind: OnElse, Label: "else"}} {
		c.addEdge(n, e, v.Get(e.Label))
	}
	if to := v.Get("on_cap"); !c.isKeyword(to, abort) {
		c.addEdge(n, Edge{Kind: OnCap, Label: "on_cap"}, to)
	}
	slices.SortStableFunc(n.Edges, func(a, b Edge) int { return int(a.Kind - b.Kind) })
}

// drawableBranches returns each branch of a node once, without those that cannot be its branch. A name that no node
// has yet is kept.
func (l *Loop) drawableBranches(n *Node) []string {
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(n.Branches, func(id string) bool {
		repeated, branch := seen[id], l.Node(id)
		seen[id] = true
		return repeated || branch != nil && branch.Parent != n.ID
	})
}
