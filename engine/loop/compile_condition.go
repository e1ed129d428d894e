package loop

import (
	"fmt"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

func conditionFields() []field {
	then, otherwise := target("then", "Where the run goes if the test holds"), target("else", "Where the run goes if it does not")
	then.required, otherwise.required = true, true
	return []field{
		{name: "test", shape: shapeExpression, required: true, help: "A condition, such as nodes.review.json.score >= 8"},
		then, otherwise,
		{name: "when", shape: shapeExpression, help: "A condition; a branch for which it does not hold is skipped"},
	}
}

func (c *compiler) ifNode(n *Node, v *tree.Value) {
	n.Test = c.expression(v.Get("test"))
	c.addEdge(n, Edge{Kind: OnThen, Label: "then"}, v.Get("then"))
	c.addEdge(n, Edge{Kind: OnElse, Label: "else"}, v.Get("else"))
	// An if costs nothing, so no default caps it. checkCycles refuses a cycle on which no node has a cap.
	if v.Get("max_visits") != nil {
		c.visitCap(n, v)
		return
	}
	for _, name := range []string{"visits_per", "on_cap"} {
		if key := v.Entry(name).Key; key != nil && c.lacks(v, "max_visits") {
			c.fail(codeMissingField, c.span(key.Range), fmt.Sprintf("%s has %s, but no cap", n.ID, name), "add max_visits: an if has none by default")
		}
	}
}

// checkConditionUse refuses a when outside a branch, and a count of visits that an if could reset any number of times.
func (c *compiler) checkConditionUse(n *Node, v *tree.Value) {
	if n.When != nil && n.Parent == "" {
		c.fail(codeBadBranch, c.span(v.Entry("when").Key.Range), n.ID+" is not a branch of a parallel, so it takes no when", "put a node of type if before it")
	}
	if per := c.loop.Node(n.VisitsPer); per != nil && per.Kind == If && per.MaxVisits == 0 {
		c.fail(codeBadTarget, c.span(v.Get("visits_per").Range), fmt.Sprintf("%s has no cap, so the visits of %s would have no bound", per.ID, n.ID), "give "+per.ID+" a max_visits")
	}
}
