package loop

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// isKeyword reports whether a target is the given keyword. A node of the same name takes precedence.
func (c *compiler) isKeyword(to *tree.Value, word string) bool {
	return to.String() == word && !c.names[nodeNames].has[word]
}

// addEdge adds e to the node with the given target. It does nothing if the target is nil.
func (c *compiler) addEdge(n *Node, e Edge, to *tree.Value) {
	if to == nil {
		return
	}
	e.Span = c.span(to.Range)
	if !c.isKeyword(to, park) {
		e.To = to.Text
	}
	if to.Text == "" {
		c.blankTargets[edgePlace{n, e.Span}] = true
	}
	n.Edges = append(n.Edges, e)
}

// resultEdges routes a node by its exit code and output.
func (c *compiler) resultEdges(n *Node, v *tree.Value) {
	if key := v.Entry("outcomes").Key; key != nil && c.lacks(v, "writes") {
		c.fail(codeMissingField, c.span(key.Range), n.ID+" has outcomes, but writes no document", "add writes with the artifact whose status they name, or route with a path in its JSON answer")
	}
	on := v.Get("on")
	c.addEdge(n, Edge{Kind: OnExitZero, Label: "exit_0"}, on.Get("exit_0"))
	c.addEdge(n, Edge{Kind: OnExitNonZero, Label: "exit_non_zero"}, on.Get("exit_non_zero"))
	for _, e := range []Edge{{Kind: OnStdout, Label: "stdout_matches"}, {Kind: OnStderr, Label: "stderr_matches"}} {
		for _, match := range on.Get(e.Label).Elements() {
			e.Pattern = c.pattern(match.Get("pattern"))
			c.addEdge(n, e, match.Get("next"))
		}
	}
	c.addEdge(n, Edge{Kind: OnDefault, Label: "default"}, on.Get("default"))
	onError := c.root.Get("defaults").Get("on_error")
	if !n.Terminal && on.Get("exit_non_zero") == nil && on.Get("default") == nil {
		c.addEdge(n, Edge{Kind: OnError, Label: "on_error"}, onError)
	}
	c.addEdge(n, Edge{Kind: OnNext, Label: "next"}, v.Get("next"))
	c.checkShadows(n)
	if n.Terminal {
		// A terminal node that fails still follows on_error, unless it is the target of on_error itself.
		n.Edges = nil
		if onError.String() != n.ID {
			c.addEdge(n, Edge{Kind: OnError, Label: "on_error"}, onError)
		}
	}
}

// checkShadows warns of edges that are never taken because earlier ones take every result.
func (c *compiler) checkShadows(n *Node) {
	var success, failure string // the labels of the edges that take every success and every failure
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
	c.addEdge(n, Edge{Kind: OnError, Label: "on_error"}, c.root.Get("defaults").Get("on_error"))
	c.outcomeEdges(n, v, "has a route")
	if i := slices.IndexFunc(n.Edges, func(e Edge) bool { return e.Ask }); i >= 0 {
		c.fail(codeBadTarget, n.Edges[i].Span, "only a node that writes a document can ask", "lead it to a gate or to park, or use writes")
	}
}

// outcomeEdges adds an edge for each of a node's outcomes. why says in messages why the node needs outcomes, as
// in "has a route".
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

// checkQuestionsDeclared refuses a target that asks in a loop without questions.
func (c *compiler) checkQuestionsDeclared(to *tree.Value) {
	ask := to.Entry("ask")
	if ask.Key != nil && c.root.Get("questions") == nil && !c.misspelt[misspeltField{c.root, "questions"}] {
		c.fail(codeNoQuestions, c.span(ask.Key.Range), "ask needs a place for questions", `add "questions": { "file": "Q-{n}.md" } to the loop`)
	}
}

func (c *compiler) outcomeEdge(n *Node, status string, to *tree.Value) {
	c.checkQuestionsDeclared(to)
	e := Edge{Kind: OnOutcome, Label: status}
	if ask := to.Entry("ask"); ask.Key != nil {
		e.Ask, to = true, ask.Value
	}
	c.addEdge(n, e, to)
}

func (c *compiler) capEdge(n *Node, v *tree.Value) {
	e, to := Edge{Kind: OnCap, Label: "on_cap", Span: n.Span}, c.ownOrDefault(v, "on_cap")
	if v.Get("on_cap") == nil && to.String() == n.ID {
		to = nil // The target of defaults.on_cap does not lead to itself.
	}
	if to == nil && n.Writes != "" {
		n.Edges = append(n.Edges, e)
	} else if !c.isKeyword(to, abort) {
		c.addEdge(n, e, to)
	}
}

// checkCapCycles refuses on_cap edges that form a cycle. Once every node on it had reached its cap, a run would
// have nowhere to go.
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
