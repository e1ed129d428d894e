package loop

import "github.com/loopdesk/loopdesk/engine/internal/tree"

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
}

// expression compiles a condition. It is nil for a value that is missing or not a scalar.
func (c *compiler) expression(v *tree.Value) *Expression {
	if !v.Is(tree.Scalar) {
		return nil
	}
	return &Expression{Text: v.Text, Span: c.span(v.Range)}
}
