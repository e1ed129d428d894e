package loop

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// defaultFinallyTimeout keeps a finally node from holding a run's end up for ever.
const defaultFinallyTimeout = 10 * time.Minute

// statusPlaceholder is the exit status of a run that has ended for good.
const statusPlaceholder = "status"

// Output is one of a run's results.
type Output struct {
	Name string
	Text *Template
}

func outputsField() field {
	return field{name: "outputs", shape: shapeMap, key: &field{shape: shapeName}, elem: &field{shape: shapeTemplate}, help: "A run's results by name, rendered when it ends"}
}

func finallyField() field {
	return field{name: "finally", refers: nodeNames, help: "A command node that runs once when a run ends for good"}
}

// ending compiles outputs and finally.
func (c *compiler) ending() {
	c.finally(c.root.Get("finally"))
	for _, p := range c.root.Get("outputs").Entries() {
		text := c.template(p.Value, inText)
		c.loop.Outputs = append(c.loop.Outputs, Output{Name: p.Key.Text, Text: text})
		for _, ref := range text.Refs() {
			c.checkOutputRef(ref)
		}
	}
	c.checkStatusReads()
}

func (c *compiler) finally(name *tree.Value) {
	n := c.loop.Node(name.String())
	if n == nil {
		return
	}
	switch at := c.span(name.Range); {
	case n.Kind != Command:
		c.fail(codeBadTarget, at, fmt.Sprintf("%s cannot be the finally node: its type is %s", n.ID, n.Kind), "name a command node")
		return
	case n.Parent != "":
		c.fail(codeBadTarget, at, fmt.Sprintf("%s cannot be the finally node: it is a branch of %s", n.ID, n.Parent), "name a command node that nothing else runs")
		return
	case n.ID == c.loop.Entry:
		c.fail(codeBadTarget, at, n.ID+" cannot be the finally node: it is the entry", "name a command node that nothing else runs")
		return
	}
	c.loop.Finally = n.ID
	n.Edges, n.MaxVisits, n.Timeout = nil, 0, cmp.Or(n.Timeout, defaultFinallyTimeout)
	v := c.root.Get("nodes").Get(n.ID)
	for _, name := range []string{"on", "next", "terminal", "writes", "route", "outcomes", "human", "on_enter", "max_visits", "visits_per", "on_cap", "retry", "schema"} {
		if key := v.Entry(name).Key; key != nil {
			c.fail(codeConflict, c.span(key.Range), fmt.Sprintf("%s is the finally node, so it takes no %s", n.ID, name), "remove it: the node runs once, after the run has ended")
		}
	}
	reported := map[Span]bool{} // An edge under defaults belongs to many nodes.
	for _, from := range c.loop.Nodes {
		for _, e := range from.Edges {
			if e.To == n.ID && !reported[e.Span] {
				reported[e.Span] = true
				c.fail(codeBadTarget, e.Span, fmt.Sprintf("no edge can lead to %s, which is the finally node", n.ID), "lead it to a stop, or remove it: "+n.ID+" runs when the run ends")
			}
		}
	}
}

// checkOutputRef reports a placeholder that can have no value in an output.
func (c *compiler) checkOutputRef(ref *Ref) {
	switch root := ref.Path[0]; {
	case ref.ThisItem || slices.Contains([]string{"visit", "note", "fixes", "answers", "document", "dispatch"}, root):
		c.fail(codeUnknownPlaceholder, ref.Span, fmt.Sprintf("{{%s}} belongs to a visit, and an output belongs to the whole run", ref.Name()),
			"read a node or an artifact, as in {{nodes.ID.stdout}}")
	case root == "nodes" && len(ref.Path) > 1 && ref.Path[1] == c.loop.Finally:
		c.fail(codeUnknownPlaceholder, ref.Span, fmt.Sprintf("an output cannot read %s: outputs are rendered before the finally node runs", c.loop.Finally),
			"read another node")
	}
}

// checkStatusReads reports each {{status}} that would be read before the run has ended.
func (c *compiler) checkStatusReads() {
	var allowed, others []*Ref
	for _, o := range c.loop.Outputs {
		allowed = append(allowed, o.Text.Refs()...)
	}
	for _, n := range c.loop.Nodes {
		if n.ID == c.root.Get("finally").String() {
			allowed = append(allowed, n.refs()...)
		} else {
			others = append(others, n.refs()...)
		}
	}
	for _, t := range c.templates {
		for _, ref := range t.Refs() {
			if ref.Name() == statusPlaceholder && !slices.Contains(allowed, ref) {
				others = append(others, ref)
			}
		}
	}
	reported := map[*Ref]bool{}
	for _, ref := range others {
		if ref.Name() == statusPlaceholder && !reported[ref] {
			reported[ref] = true
			c.fail(codeUnknownPlaceholder, ref.Span, "{{status}} has a value only when the run has ended",
				"use it in the finally node or in outputs; for plain braces write "+escapedBraces)
		}
	}
}
