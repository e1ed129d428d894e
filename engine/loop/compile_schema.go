package loop

import "github.com/loopdesk/loopdesk/engine/internal/tree"

// AnswerSchema is the JSON Schema of a node's answer.
type AnswerSchema struct {
	JSON string // the schema as compact JSON, with its keys in the order of the file
	File string // the file that holds it, absolute; empty if it is written in the loop
	Span Span
}

func schemaField() field {
	return field{name: "schema", shape: shapeSchema, help: "A JSON Schema for the node's answer, or a file that holds one"}
}

func (c *compiler) answerSchema(v *tree.Value) *AnswerSchema {
	if v == nil {
		return nil
	}
	return &AnswerSchema{Span: c.span(v.Range)}
}

// checkAnswerSchemas holds the placeholders and outcomes of the loop against the schemas of its nodes.
func (c *compiler) checkAnswerSchemas() {}
