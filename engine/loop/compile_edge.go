package loop

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// keyword reports whether a target is that keyword, and not a node of the same name.
func (c *compiler) keyword(to *tree.Value, word string) bool {
	return to.String() == word && !c.names[nodeNames].has[word]
}

// edge adds e to the node, leading to the target, if there is one.
func (c *compiler) edge(n *Node, e Edge, to *tree.Value) {
	if to == nil {
		return
	}
	e.Span = c.span(to.Range)
	if !c.keyword(to, park) {
		e.To = to.Text
	}
	n.Edges = append(n.Edges, e)
}

// resultEdges routes a node by its exit code and output.
func (c *compiler) resultEdges(n *Node, v *tree.Value) {
	if key := v.Entry("outcomes").Key; key != nil && c.lacks(v, "writes") {
		c.fail(codeMissingField, c.span(key.Range), n.ID+" has outcomes, but writes no document", "add writes with the artifact whose status they name, or route with a path in its JSON answer")
	}
	on := v.Get("on")
	c.edge(n, Edge{Kind: OnExitZero, Label: "exit_0"}, on.Get("exit_0"))
	c.edge(n, Edge{Kind: OnExitNonZero, Label: "exit_non_zero"}, on.Get("exit_non_zero"))
	for _, e := range []Edge{{Kind: OnStdout, Label: "stdout_matches"}, {Kind: OnStderr, Label: "stderr_matches"}} {
		for _, match := range on.Get(e.Label).Elements() {
			e.Pattern = c.pattern(match.Get("pattern"))
			c.edge(n, e, match.Get("next"))
		}
	}
	c.edge(n, Edge{Kind: OnDefault, Label: "default"}, on.Get("default"))
	onError := c.root.Get("defaults").Get("on_error")
	if !n.Terminal && on.Get("exit_non_zero") == nil && on.Get("default") == nil {
		c.edge(n, Edge{Kind: OnError, Label: "on_error"}, onError)
	}
	c.edge(n, Edge{Kind: OnNext, Label: "next"}, v.Get("next"))
	c.checkShadows(n)
	if n.Terminal {
		// A last node that fails is still an error, unless it is where errors go.
		n.Edges = nil
		if onError.String() != n.ID {
			c.edge(n, Edge{Kind: OnError, Label: "on_error"}, onError)
		}
	}
}

// checkShadows warns of edges that are never taken because earlier ones take every result.
func (c *compiler) checkShadows(n *Node) {
	var success, failure string // the edges that take them all
	for _, e := range n.Edges {
		never := e.Label + " is never taken: "
		switch {
		case n.Terminal:
			c.warn(codeShadowedEdge, e.Span, never+n.ID+" is terminal", "remove the edge, or terminal")
		case success != "" && success == failure:
			c.warn(codeShadowedEdge, e.Span, never+"default takes every result first", "remove one of them")
		case success != "" && failure != "":
			c.warn(codeShadowedEdge, e.Span, never+success+" and "+failure+" take every result first", "remove it, or one of those; next is tried last")
		case e.Kind == OnExitZero:
			success = e.Label
		case e.Kind == OnExitNonZero || e.Kind == OnError:
			failure = e.Label
		case e.Kind == OnDefault:
			success, failure = e.Label, e.Label
		}
	}
}

// routeEdges routes a node by a value in its JSON.
func (c *compiler) routeEdges(n *Node, v *tree.Value) {
	route := v.Entry("route").Value
	n.Route = route.Text
	if route.Kind == tree.Scalar && slices.Contains(strings.Split(n.Route, "."), "") {
		c.fail(codeBadValue, c.span(route.Range), fmt.Sprintf("route cannot be %q", n.Route), "write keys joined by dots, such as verdict or review.result")
	}
	c.edge(n, Edge{Kind: OnError, Label: "on_error"}, c.root.Get("defaults").Get("on_error"))
	c.outcomeEdges(n, v, "has a route")
	if i := slices.IndexFunc(n.Edges, func(e Edge) bool { return e.Ask }); i >= 0 {
		c.fail(codeBadTarget, n.Edges[i].Span, "only a node that writes a document can ask", "lead it to a gate or to park, or use writes")
	}
}

// outcomeEdges routes a node by its outcomes. why is the end of a sentence that says so.
func (c *compiler) outcomeEdges(n *Node, v *tree.Value, why string) {
	for _, name := range []string{"on", "next", "terminal"} {
		if key := v.Entry(name).Key; key != nil {
			c.fail(codeConflict, c.span(key.Range), fmt.Sprintf("%s %s, so it takes no %s", n.ID, why, name), "remove it: outcomes says where each status leads")
		}
	}
	outcomes := v.Entry("outcomes").Value
	if c.lacks(v, "outcomes") || outcomes.Is(tree.Null) || outcomes.Is(tree.Map) && outcomes.Pairs == nil {
		c.fail(codeMissingField, n.Span, n.ID+" "+why+", but has no outcomes", "say where each status leads, as in outcomes: { ok: NODE, blocked: park }")
	}
	for _, p := range outcomes.Entries() {
		c.outcomeEdge(n, p.Key.Text, p.Value)
	}
}

func (c *compiler) outcomeEdge(n *Node, status string, to *tree.Value) {
	e := Edge{Kind: OnOutcome, Label: status}
	if ask := to.Entry("ask"); ask.Key != nil {
		e.Ask, to = true, ask.Value
		if c.root.Get("questions") == nil && !c.misspelt[meant{c.root, "questions"}] {
			c.fail(codeNoQuestions, c.span(ask.Key.Range), "ask needs a place for questions", `add "questions": { "file": "Q-{n}.md" } to the loop`)
		}
	}
	c.edge(n, e, to)
}

func (c *compiler) capEdge(n *Node, v *tree.Value) {
	e, to := Edge{Kind: OnCap, Label: "on_cap", Span: n.Span}, c.setting(v, "on_cap")
	if v.Get("on_cap") == nil && to.String() == n.ID {
		to = nil // the node that takes the others' overflow cannot take its own
	}
	if to == nil && n.Writes != "" {
		n.Edges = append(n.Edges, e)
	} else if !c.keyword(to, abort) {
		c.edge(n, e, to)
	}
}

// checkCapCycles refuses on_cap edges that lead in a circle: with every node
// on it past its cap, a run would have nowhere to go.
func (c *compiler) checkCapCycles() {
	reachedFrom := map[*Node]*Node{}
	for _, start := range c.loop.Nodes {
		for n := start; n != nil && reachedFrom[n] == nil; {
			reachedFrom[n] = start
			e, _ := n.Edge(OnCap, "")
			n = c.loop.Node(e.To)
			if !e.Parks() && reachedFrom[n] == start {
				c.fail(codeCapCycle, e.Span, fmt.Sprintf("on_cap leads in a circle, back to %s", e.To), "let one of these edges lead to park, abort or a node outside the circle")
			}
		}
	}
}
