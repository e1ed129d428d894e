package loop

import "github.com/loopdesk/loopdesk/engine/internal/tree"

// labels compiles the label of each gate. It runs once all nodes are compiled, so that each placeholder can be
// checked in full on the spot.
func (c *compiler) labels(nodes []tree.Pair) {
	for _, p := range nodes {
		n := c.loop.Node(p.Key.Text)
		if n.Kind != Gate {
			continue
		}
		n.LabelText = &Template{Parts: []Part{{Text: n.Label}}, Span: n.Span}
		if label := p.Value.Get("label"); label.String() != "" {
			c.withInstance(p.Key, func() { n.LabelText = c.template(label, inLabel) })
		}
	}
}

// checkLabelRef reports whether a placeholder in a label is valid. One that is not stays in the label as plain
// text, so its errors become warnings.
func (c *compiler) checkLabelRef(ref *Ref, words []word) bool {
	before := len(c.found)
	c.checkRef(ref, inLabel, words)
	c.checkOutputsRead()
	for _, d := range c.found[before:] {
		d.Severity = Warning
		d.Message += "; the label shows it as it is written"
	}
	return len(c.found) == before
}
