package loop

import (
	"fmt"
	"slices"
	"strings"
)

// checkGraph runs the checks that need the whole graph. The loop must have compiled without errors.
func (c *compiler) checkGraph() {
	g := newGraph(c.loop)
	reached := g.reachable([]*Node{c.loop.Node(c.loop.Entry)}, g.successors)
	c.checkReachable(reached)
	c.checkEnds(g, reached)
	c.checkCycles()
	c.checkCapsInLists()
	c.checkFailures()
	c.checkUnused()
	c.checkReads(g)
	c.checkReverts(g)
	for _, r := range c.loop.Require {
		c.checkRequirement(g, r)
	}
}

func (c *compiler) checkRequirement(g graph, r Requirement) {
	if r.Reach == c.loop.Finally {
		c.fail(codeBrokenRequirement, r.Span, fmt.Sprintf("%s can be reached without %s.%s: finally runs however the run ends", r.Reach, r.After, r.Edge),
			"remove the requirement, or move that work to a node on the path")
		return
	}
	proved := c.loop.forProof(r)
	if g.plainlyHolds(proved) {
		return
	}
	path, broken := c.loop.findBreach(proved, proofState{})
	if !broken {
		return
	}
	d := c.fail(codeBrokenRequirement, r.Span, r.describeBreach(path), "reroute an edge of that path, or loosen the requirement")
	d.Path = path
	for _, s := range path {
		if slices.Contains(proved.Since[len(r.Since):], s.To) {
			d.note(c.loop.Node(s.To).Span, fmt.Sprintf("%s counts as one of since: it can undo the work that %s saw", s.To, r.After))
		}
	}
	if len(path) > 0 {
		d.note(c.loop.spanOf(path[len(path)-1]), "the run enters "+r.Reach+" here")
	}
}

// warnAt adds a warning about a node, with a note at its template instance if it has one.
func (c *compiler) warnAt(n *Node, code string, at Span, message, suggestion string) *Diagnostic {
	c.instance = n.Instance
	defer func() { c.instance = nil }()
	return c.warn(code, at, message, suggestion)
}

func (c *compiler) checkReachable(reached map[*Node]bool) {
	for _, n := range c.loop.Nodes {
		if !reached[n] && n.Parent == "" && n.ID != c.loop.Finally {
			c.warnAt(n, codeUnreachable, n.Span, fmt.Sprintf("no path from %s leads to %s", c.loop.Entry, n.ID), "add an edge to it, or remove it")
		}
	}
}

// checkEnds warns about reachable nodes from which no successful run can end.
func (c *compiler) checkEnds(g graph, reached map[*Node]bool) {
	ends := slices.DeleteFunc(slices.Clone(c.loop.Nodes), func(n *Node) bool { return !n.canEnd() })
	ending := g.reachable(ends, g.predecessors)
	trapped := slices.DeleteFunc(slices.Clone(c.loop.Nodes), func(n *Node) bool { return !reached[n] || ending[n] })
	c.warnAboutNodes(trapped, codeNoEnd, "no end can be reached from %s", "add an edge to a stop, or to a node with terminal: true")
}

// canEnd reports whether a successful run can end or rest at the node.
func (n *Node) canEnd() bool {
	return n.Kind == Stop || !n.hasEdge(OnExitZero, OnDefault, OnNext, OnOutcome, OnDecision, OnItem, OnThen)
}

func (n *Node) hasEdge(kinds ...EdgeKind) bool {
	return slices.ContainsFunc(n.Edges, func(e Edge) bool { return slices.Contains(kinds, e.Kind) })
}

// checkFailures warns about nodes that have no edge for a failure. It skips nodes with no edge for success
// either, since there a failure obviously ends the run.
func (c *compiler) checkFailures() {
	supervised := c.loop.Supervisor != nil && c.loop.Supervisor.OnUnhandledFailure
	unhandled := slices.DeleteFunc(slices.Clone(c.loop.Nodes), func(n *Node) bool {
		return n.hasEdge(OnExitNonZero, OnDefault, OnError) || !n.hasEdge(OnNext) && (supervised || !n.hasEdge(OnExitZero))
	})
	d := c.warnAboutNodes(unhandled, codeUnhandledFailure, "no edge handles a failure of %s",
		"add on.exit_non_zero, or defaults.on_error for every node; without one the run follows next, or ends")
	if key := c.root.Entry("entry").Key; d != nil && c.root.Entry("defaults").Key == nil && c.span(key.Range).Start.Col == 1 {
		at := c.span(key.Range)
		at.End = at.Start
		d.fix("Park the run when a node fails", at, "defaults: { on_error: park }\n")
	}
}

// warnAboutNodes adds one warning for several nodes with the same problem. format has one %s for their ids.
func (c *compiler) warnAboutNodes(nodes []*Node, code, format, suggestion string) *Diagnostic {
	if len(nodes) == 0 {
		return nil
	}
	var ids []string
	for _, n := range nodes {
		ids = append(ids, n.ID)
	}
	d := c.warnAt(nodes[0], code, nodes[0].Span, fmt.Sprintf(format, joinWithOr(ids)), suggestion)
	d.Nodes = ids
	return d
}

func (c *compiler) checkUnused() {
	used, refs := map[string]bool{}, c.loop.Preamble.Refs()
	for _, n := range c.loop.Nodes {
		used["sessions."+n.Session], used["artifacts."+n.Writes] = true, true
		for _, name := range n.Freezes {
			used["artifacts."+name] = true
		}
		refs = append(refs, n.refs()...)
	}
	for _, output := range c.loop.Outputs {
		refs = append(refs, output.Text.Refs()...)
	}
	for _, ref := range refs {
		used[strings.Join(ref.Path[:min(len(ref.Path), 2)], ".")] = true
	}
	for _, v := range c.root.Get("instances").Elements() {
		used["templates."+v.Get("template").String()] = true
	}
	for group, code := range map[string]string{"sessions": codeUnusedSession, "artifacts": codeUnusedArtifact, "templates": codeUnusedTemplate} {
		for _, p := range c.root.Get(group).Entries() {
			if !used[group+"."+p.Key.Text] {
				c.warn(code, c.span(p.Key.Range), fmt.Sprintf("nothing uses the %s %s", strings.TrimSuffix(group, "s"), p.Key.Text), "use it, or remove it")
			}
		}
	}
}
