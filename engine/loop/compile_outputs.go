package loop

import (
	"fmt"
	"slices"
)

// outputRead is a placeholder of the form {{nodes.ID.OUTPUT}}.
type outputRead struct {
	ref          *Ref
	node, output word
	path         []word // the names after the output
}

// checkOutputsRead refuses placeholders that read an output which the node's type does not have.
func (c *compiler) checkOutputsRead() {
	for _, read := range c.outputsRead {
		switch n := c.loop.Node(read.node.text); {
		case n == nil:
		case n.Kind == Gate:
			c.checkAskedValue(n, read)
		case !slices.Contains(n.Kind.Traits().Outputs, read.output.text):
			c.reportMissingOutput(n, read)
		case n.Kind == Subloop:
			c.checkSubloopRead(n, read)
		case n.Kind == Each:
			c.checkTaskPart(n, read)
		}
	}
	c.outputsRead = nil
}

func (c *compiler) reportMissingOutput(n *Node, read outputRead) {
	traits, output := n.Kind.Traits(), read.output.text
	hasNo := fmt.Sprintf("%s is %s, and has no ", n.ID, n.Kind.withArticle())
	switch {
	case n.Kind.valid() && len(traits.Outputs) == 0:
		c.fail(codeUnknownPlaceholder, read.node.span, hasNo+"output", "name a "+joinWithOr(kindNames(canBranch))+" node; a person's note is {{note}}")
	case slices.Contains(Each.Traits().Outputs, output):
		c.fail(codeUnknownPlaceholder, read.output.span, fmt.Sprintf("%s is not an each, and has no %s", n.ID, output), "name an each node")
	case n.Kind == Parallel:
		c.fail(codeUnknownPlaceholder, read.output.span, hasNo+output+" of its own", "name one of its branches")
	case !n.Kind.valid(), traits.Launches && !slices.Contains(nodeOutputs(), output):
		// The unknown type or the unknown output has been reported already.
	default:
		c.fail(codeUnknownPlaceholder, read.output.span, hasNo+output, "use "+joinWithOr(traits.Outputs))
	}
}
