package loop

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// checkWith holds a subloop's with against the inputs of its children's loop.
func (c *compiler) checkWith(n *Node, v *tree.Value) {
	file, with, inputs := v.Get("loop").Text, v.Get("with"), n.Sub.Loop.Inputs
	var unused []string
	for _, in := range inputs {
		if with.Entry(in.Name).Key == nil {
			unused = append(unused, in.Name)
		}
	}
	for _, p := range with.Entries() {
		if i := slices.IndexFunc(inputs, func(in Input) bool { return in.Name == p.Key.Text }); i >= 0 {
			c.checkGivenInput(inputs[i], p.Value, n.Sub.With[p.Key.Text], file)
			continue
		}
		suggestion := "remove it, or declare it under inputs in " + file
		if unused != nil {
			suggestion += ", or use " + joinWithOr(unused)
		}
		guess := c.reportUnknown(codeUnknownInput, c.word(p.Key), fmt.Sprintf("%s has no input %q", file, p.Key.Text), unused, suggestion)
		c.misspelt[misspeltField{with, guess}] = true
	}
	if c.misspelt[misspeltField{v, "with"}] || with.Is(tree.Scalar) || with.Is(tree.List) {
		return // That has been reported.
	}
	for _, in := range inputs {
		if in.Required && in.Default == "" && c.lacks(with, in.Name) {
			at := cmp.Or(v.Entry("with").Key, v.Get("loop"))
			c.fail(codeMissingField, c.span(at.Range), fmt.Sprintf("%s needs the input %q", file, in.Name), fmt.Sprintf("give it under with, as in with: { %s: … }", in.Name))
		}
	}
}

// checkGivenInput refuses a value without placeholders that the child would refuse.
func (c *compiler) checkGivenInput(in Input, v *tree.Value, t *Template, file string) {
	if t == nil || t.Refs() != nil {
		return
	}
	switch text := cmp.Or(strings.ReplaceAll(v.Text, escapedBraces, "{{"), in.Default); {
	case text == "" && in.Required:
		c.fail(codeBadValue, c.span(v.Range), fmt.Sprintf("%s needs the input %q, which is empty", file, in.Name), "give it a value")
	case text != "" && in.Choices != nil && !slices.Contains(in.Choices, text):
		c.reportUnknown(codeBadValue, c.word(v), fmt.Sprintf("the input %s of %s cannot be %q", in.Name, file, text), in.Choices, "use "+joinWithOr(in.Choices))
	}
}

// checkListSettings refuses the settings of a subloop that do not fit its list, or each other.
func (c *compiler) checkListSettings(n *Node, v *tree.Value) {
	pick := v.Get("merge").Entry("pick").Key
	if !boolOf(v.Get("merge").Get("pick")) {
		pick = nil
	}
	if c.lacks(v, "items") && c.lacks(v, "tasks") {
		for _, key := range []*tree.Value{v.Entry("max").Key, v.Entry("enough").Key, v.Entry("fail_fast").Key, pick} {
			if key != nil {
				c.fail(codeConflict, c.span(key.Range), fmt.Sprintf("%s has no list, so it takes no %s", n.ID, key.Text), "add items or tasks, or remove it")
			}
		}
		return
	}
	for name, given := range map[string]bool{"enough": n.Enough > 0, "fail_fast": n.FailFast} {
		if pick != nil && given {
			c.fail(codeConflict, c.span(v.Entry(name).Key.Range), fmt.Sprintf("%s has both pick and %s", n.ID, name), "remove one: a person picks once every child has ended")
		}
	}
	if len(n.Items) > 0 && n.Enough > len(n.Items) {
		c.fail(codeBadValue, c.span(v.Get("enough").Range), fmt.Sprintf("enough is %d, which is more than %s has items", n.Enough, n.ID),
			fmt.Sprintf("write a number from 1 to %d", len(n.Items)))
	}
}

// checkWorktree refuses a subloop whose children need worktrees and have none.
func (c *compiler) checkWorktree(n *Node, v *tree.Value) {
	var d *Diagnostic
	var key *tree.Value
	switch sub := n.Sub; {
	case sub.Worktree || c.misspelt[misspeltField{v, "worktree"}]:
		return
	case sub.Merge != nil:
		key = v.Entry("merge").Key
		d = c.fail(codeSharedCheckout, c.span(key.Range), fmt.Sprintf("the children of %s work in its checkout, so they have no branches to merge", n.ID), "add worktree: true, or remove merge")
	case n.Max > 1 && n.HasList() && sub.child != nil && sub.child.commits:
		key = v.Entry("max").Key
		d = c.fail(codeSharedCheckout, c.span(key.Range), fmt.Sprintf("the children of %s would commit or revert each other's work, since they run at once in one checkout", n.ID),
			"add worktree: true, or remove max")
	default:
		return
	}
	const title = "Give each child a worktree"
	at := d.Span
	at.End = at.Start
	switch given := v.Entry("worktree"); {
	case given.Value.Is(tree.Scalar):
		d.fix(title, c.span(given.Value.Range), "true")
	case given.Key != nil || key.Start < v.Start || key.End > v.End: // The key comes from an anchor, which other nodes may use.
	case c.isFlowMap(v):
		d.fix(title, at, "worktree: true, ")
	default:
		d.fix(title, at, "worktree: true\n"+strings.Repeat(" ", at.Start.Col-1))
	}
}

// isFlowMap reports whether a map is written in braces. Such a map goes on after its last entry.
func (c *compiler) isFlowMap(v *tree.Value) bool {
	return strings.HasSuffix(c.src.Slice(v.Range), "}") && !slices.ContainsFunc(v.Pairs, func(p tree.Pair) bool { return p.End == v.End })
}
