package loop

import (
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

func subloopFields() []field {
	return []field{
		{name: "loop", required: true, help: "The loop file of the children, relative to this one"},
		{name: "with", shape: shapeMap, key: &field{shape: shapeName}, elem: &field{shape: shapeTemplate}, help: "The children's inputs"},
		{name: "agent", shape: shapeTemplate, kinds: []Kind{Subloop}, fallback: "that of the children's loop", help: "Replaces the default agent of the children"},
		{name: "items", shape: shapeList, kinds: []Kind{Subloop}, elem: &field{shape: shapeTemplate}, alternative: "tasks", help: "A list, or text that gives one; each item gets a child"},
		{name: "tasks", shape: shapeTemplate, help: "A task list in the working directory, such as TODO.md; its open tasks are the items"},
		{name: "max", shape: shapeCount, kinds: []Kind{Subloop}, fallback: "1", help: "How many children run at a time"},
		{name: "fail_fast", shape: shapeBool, kinds: []Kind{Subloop}, fallback: "false", help: "Cancel the other children when one fails"},
		{name: "enough", shape: shapeCount, kinds: []Kind{Subloop}, fallback: "all of them", help: "How many children must succeed; the rest are then cancelled"},
		{name: "worktree", shape: shapeBool, fallback: "false", help: "Give each child a git worktree and a branch of its own"},
		{name: "merge", shape: shapeObject, help: "Merge the children that end well, one at a time", fields: []field{
			{name: "verify", shape: shapeTemplate, help: "A command that must pass on the combined tree"},
			{name: "resolve", refers: agentNames, help: "The agent that mends a conflict or a failed verify"},
			{name: "pick", shape: shapeBool, fallback: "false", help: "Merge only the child that a person picks"},
		}},
		{name: "on", shape: shapeObject, kinds: []Kind{Subloop}, help: "Edges by result; the first that applies is taken", fields: []field{
			target("exit_0", "Where the run goes if every child succeeded, or enough of them"),
			target("exit_non_zero", "Where the run goes if one failed, or too few succeeded"),
			target("default", "Where any other result leads"),
		}},
	}
}

func (c *compiler) subloop(n *Node, v *tree.Value) {
	n.Max, n.FailFast, n.Enough = max(countOf(v.Get("max")), 1), boolOf(v.Get("fail_fast")), countOf(v.Get("enough"))
	n.Terminal = boolOf(v.Get("terminal"))
	n.Sub = &Sub{With: c.env(v.Get("with")), Agent: c.template(v.Get("agent"), inText), Worktree: boolOf(v.Get("worktree"))}
	c.list(n, v)
	if name := v.Get("loop"); name.Is(tree.Scalar) && strings.TrimSpace(name.Text) != "" {
		n.Sub.child = c.child(name, name, childKey{withAgent: !c.lacks(v, "agent")})
	}
	if child := n.Sub.child; child != nil {
		n.Sub.Loop = child.loop
		c.checkWith(n, v)
		if n.Sub.Agent != nil {
			c.childAgent(n, v)
		}
	}
	if entry := v.Entry("merge"); entry.Key != nil {
		merge := entry.Value
		n.Sub.Merge = &Merge{Verify: c.template(merge.Get("verify"), inCommand), Resolve: merge.Get("resolve").String(), Pick: boolOf(merge.Get("pick"))}
	}
	c.checkListSettings(n, v)
	c.checkWorktree(n, v)
	c.stepNodes(n, v)
	c.resultEdges(n, v)
	c.visitCap(n, v)
}

// stepNodes makes the nodes that StepNode returns.
func (c *compiler) stepNodes(n *Node, v *tree.Value) {
	defaults := c.root.Get("defaults")
	add := func(step MergeStep, kind Kind) *Node {
		s := &Node{ID: n.ID + "." + string(step), Kind: kind, Step: step, Parent: n.ID, Span: n.Span, Body: n.Body, Instance: n.Instance, Timeout: durationOf(defaults.Get("timeout"))}
		c.loop.nodes[s.ID], n.Sub.steps = s, append(n.Sub.steps, s)
		return s
	}
	if n.Sub.Worktree {
		add(StepKeep, Commit)
	}
	merge := n.Sub.Merge
	if merge == nil {
		return
	}
	add(StepReplay, Commit)
	add(StepLand, Commit)
	if merge.Verify != nil {
		verify := add(StepVerify, Command)
		verify.Text, verify.Bash = merge.Verify, defaults.Get("shell").String() == "bash"
		verify.IdleTimeout = durationOf(defaults.Get("idle_timeout"))
		c.checkBash(verify)
	}
	if merge.Resolve != "" {
		resolve, entry := add(StepResolve, Prompt), v.Get("merge").Entry("resolve")
		if c.useAgent(entry.Value).External {
			c.fail(codeConflict, c.span(entry.Value.Range), merge.Resolve+" is external, so it cannot resolve a merge", "name an agent that is launched")
		}
		resolve.Agent, resolve.IdleTimeout = merge.Resolve, durationOf(defaults.Get("idle_timeout"))
		// It is set up as a prompt node that has nothing but an agent field.
		c.agentSettings(resolve, &tree.Value{Kind: tree.Map, Pairs: []tree.Pair{{Key: &tree.Value{Kind: tree.Scalar, Text: "agent"}, Value: entry.Value}}})
	}
}
