package loop

import (
	"fmt"
	"maps"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

func subloopFields() []field {
	return []field{
		{name: "loop", required: true, help: "The loop file of the children, relative to this one"},
		{name: "with", shape: shapeMap, key: &field{shape: shapeName}, elem: &field{shape: shapeTemplate}, help: "The children's inputs"},
		{name: "agent", shape: shapeTemplate, kinds: []Kind{Subloop}, fallback: "that of the children's loop", help: "Replaces the default agent of the children"},
		{name: "items", shape: shapeList, kinds: []Kind{Subloop}, elem: &field{shape: shapeTemplate}, help: "A list, with a child for each item"},
		{name: "tasks", shape: shapeTemplate, help: "A task list in the working directory, such as TODO.md; its open tasks are the items"},
		{name: "worktree", shape: shapeBool, fallback: "false", help: "Give each child a git worktree and a branch of its own"},
		{name: "merge", shape: shapeObject, help: "Merge the children that end well, one at a time", fields: []field{
			{name: "verify", shape: shapeTemplate, help: "A command that must pass on the combined tree"},
			{name: "resolve", refers: agentNames, help: "The agent that mends a conflict or a failed verify"},
			{name: "pick", shape: shapeBool, fallback: "false", help: "Merge only the child that a person picks"},
		}},
		{name: "on", shape: shapeObject, kinds: []Kind{Subloop}, help: "Edges by result; the first that applies is taken", fields: []field{
			target("exit_0", "Where the run goes if every child succeeded"),
			target("exit_non_zero", "Where the run goes if one did not"),
			target("default", "Where any other result leads"),
		}},
	}
}

func (c *compiler) subloop(n *Node, v *tree.Value) {
	n.Max, n.FailFast, n.Enough = max(countOf(v.Get("max")), 1), boolOf(v.Get("fail_fast")), countOf(v.Get("enough"))
	n.Terminal = boolOf(v.Get("terminal"))
	n.Sub = &Sub{With: c.env(v.Get("with")), Agent: c.template(v.Get("agent"), inText), Worktree: boolOf(v.Get("worktree"))}
	c.list(n, v)
	if name := v.Get("loop"); name.Is(tree.Scalar) {
		n.Sub.Loop = c.childLoop(name)
	}
	if merge := v.Entry("merge").Value; merge != nil {
		n.Sub.Merge = &Merge{Verify: c.template(merge.Get("verify"), inCommand), Resolve: merge.Get("resolve").String(), Pick: boolOf(merge.Get("pick"))}
	}
	c.stepNodes(n, v)
	c.resultEdges(n, v)
	c.visitCap(n, v)
}

// childLoop compiles the loop of a subloop's children, and makes its files sources of this one.
func (c *compiler) childLoop(name *tree.Value) *Loop {
	path := c.resolvePath(name.Text)
	text, err := c.read(path)
	if err != nil {
		c.fail(codeUnreadable, c.span(name.Range), fmt.Sprintf("cannot read the loop file %q: %s", name.Text, errorText(err)), "create it, or correct the path")
		return nil
	}
	opts := c.opts
	opts.Bindings = nil
	child, found := Parse(path, text, opts)
	if child == nil {
		c.fail(codeBadValue, c.span(name.Range), name.Text+" has errors: "+found[0].Message, "correct that file")
		return nil
	}
	maps.Copy(c.loop.Sources, child.Sources)
	return child
}

// stepNodes makes the nodes that StepNode returns.
func (c *compiler) stepNodes(n *Node, v *tree.Value) {
	defaults := c.root.Get("defaults")
	add := func(step MergeStep, kind Kind) *Node {
		s := &Node{ID: n.ID + "." + string(step), Kind: kind, Step: step, Parent: n.ID, Span: n.Span, Body: n.Body, Timeout: durationOf(defaults.Get("timeout"))}
		c.loop.nodes[s.ID] = s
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
	}
	if merge.Resolve != "" {
		add(StepResolve, Prompt).Agent = c.useAgent(v.Get("merge").Get("resolve")).Name
	}
}
