package loop

import (
	"fmt"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

func parallelFields() []field {
	return []field{
		{name: "branches", shape: shapeList, elem: &field{refers: nodeNames}, required: true, help: "The prompt or command nodes to run at once"},
		{name: "max", shape: shapeCount, fallback: "all of them", help: "How many branches run at a time"},
		{name: "fail_fast", shape: shapeBool, fallback: "false", help: "End the other branches when one fails"},
		{name: "enough", shape: shapeCount, fallback: "all of them", help: "How many must succeed; the rest are then cancelled"},
		{name: "on", shape: shapeObject, kinds: []Kind{Parallel}, help: "Edges by result; the first that applies is taken", fields: []field{
			target("exit_0", "Where the run goes if every branch succeeded, or enough of them"),
			target("exit_non_zero", "Where the run goes if one failed, or too few succeeded"),
			target("default", "Where any other result leads"),
		}},
	}
}

func (c *compiler) parallel(n *Node, v *tree.Value) {
	n.Branches, n.Max, n.FailFast = v.Get("branches").Strings(), countOf(v.Get("max")), boolOf(v.Get("fail_fast"))
	n.Terminal = boolOf(v.Get("terminal"))
	if branches := v.Get("branches"); branches.Is(tree.List) && branches.Items == nil {
		c.fail(codeBadBranch, c.span(branches.Range), n.ID+" has no branches", "list the nodes to run")
	}
	n.Enough = countOf(v.Get("enough"))
	if n.Enough > len(n.Branches) && n.Branches != nil {
		c.fail(codeBadValue, c.span(v.Get("enough").Range), fmt.Sprintf("enough is %d, which is more than %s has branches", n.Enough, n.ID),
			fmt.Sprintf("write a number from 1 to %d", len(n.Branches)))
	}
	c.resultEdges(n, v)
	c.visitCap(n, v)
}

// linkBranches sets each branch's Parent, and reports the fields and edges that a branch cannot have.
func (c *compiler) linkBranches(nodes []tree.Pair) {
	for _, p := range nodes {
		parent, sessions := c.loop.Node(p.Key.Text), map[string]*Node{}
		for _, name := range p.Value.Get("branches").Elements() {
			switch b, at := c.loop.Node(name.Text), c.span(name.Range); {
			case b == nil || parent.Kind != Parallel:
			case !canBranch(b.Kind.Traits()):
				c.fail(codeBadBranch, at, fmt.Sprintf("%s cannot be a branch: its type is %s", b.ID, b.Kind), "name a "+joinWithOr(kindNames(canBranch))+" node")
			case b.Parent != "":
				c.fail(codeBadBranch, at, fmt.Sprintf("%s is a branch of %s already", b.ID, b.Parent), "list it once; a YAML anchor makes a second node like it")
			case b.Session != "" && sessions[b.Session] != nil:
				c.fail(codeBadBranch, at, fmt.Sprintf("%s and %s would use the session %s at once", sessions[b.Session].ID, b.ID, b.Session), "give each a session of its own, or none")
				fallthrough
			default:
				b.Parent, b.Edges, b.MaxVisits, sessions[b.Session] = parent.ID, nil, 0, b
			}
		}
	}
	for _, p := range nodes {
		c.withInstance(p.Key, func() { c.checkBranch(c.loop.Node(p.Key.Text), p.Value) })
	}
	if entry := c.loop.Node(c.loop.Entry); entry != nil && entry.Parent != "" {
		c.fail(codeBadBranch, c.span(c.root.Get("entry").Range), "a run cannot start at a branch", "start at "+entry.Parent)
	}
}

func (c *compiler) checkBranch(n *Node, v *tree.Value) {
	c.checkConditionUse(n, v)
	for _, e := range n.Edges {
		if to := c.loop.Node(e.To); to != nil && to.Parent != "" {
			c.fail(codeBadBranch, e.Span, fmt.Sprintf("no edge can lead to %s, which is a branch", to.ID), "lead it to "+to.Parent)
		}
	}
	if to := c.loop.Node(n.RevertTo); n.Kind == Revert && to != nil && to.Parent != "" {
		c.fail(codeBadBranch, c.span(v.Get("to").Range), fmt.Sprintf("%s cannot revert to %s, which is a branch", n.ID, to.ID), "revert to "+to.Parent)
	}
	if n.Parent == "" {
		return
	}
	for _, name := range []string{"on", "next", "terminal", "writes", "route", "outcomes", "human", "on_enter", "max_visits", "visits_per", "on_cap"} {
		if key := v.Entry(name).Key; key != nil {
			c.fail(codeBadBranch, c.span(key.Range), fmt.Sprintf("%s is a branch, so it takes no %s", n.ID, name), "remove it: the run goes on from "+n.Parent)
		}
	}
}
