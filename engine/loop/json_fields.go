package loop

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// isJSON reports whether the loop file is in the JSON dialect.
func (c *compiler) isJSON() bool { return strings.EqualFold(filepath.Ext(c.path), ".json") }

// jsonLoopField returns the field table of the JSON dialect.
func jsonLoopField() *field {
	name, state := &field{shape: shapeName}, &field{refers: nodeNames}
	onEnter := field{name: "onEnter", shape: shapeHook, help: "A hook that may refuse each move into this state"}
	to := target("", "")
	to.fields = []field{{name: "ask", required: true, refers: nodeNames, help: "The step that opens once the questions are answered"}}
	return &field{name: "the loop", shape: shapeObject, fields: []field{
		{name: "name", required: true, help: "The loop's name, shown with its runs"},
		{name: "inputs", shape: shapeObject, help: "Values given when a run starts", fields: []field{
			{name: "required", shape: shapeList, elem: name, help: "Inputs that a run must be given"},
			{name: "optional", shape: shapeList, elem: name, help: "Inputs that may be left out"},
		}},
		{name: "preflight", shape: shapeHook, help: "A hook that may refuse a run before it exists"},
		{name: "questions", shape: shapeObject, help: "Lets agents ask a person", fields: []field{
			{name: "file", required: true, help: "The name of a question's file, with {n} for its number"},
			{name: "onAnswer", shape: shapeHook, help: "A hook that writes an answer into its question's file"},
		}},
		{name: "artifacts", shape: shapeMap, key: &field{}, help: "Documents in the run folder", elem: &field{shape: shapeObject, fields: []field{
			{name: "file", required: true, help: "The file's name; {attempt} in it gives each attempt its own file"},
			{name: "guard", shape: shapeHook, help: "A hook that gives the document's status, or its errors"},
		}}},
		{name: "steps", shape: shapeMap, required: true, key: name, help: "Tasks for agents, by name", elem: &field{shape: shapeObject, fields: []field{
			{name: "agent", required: true, help: "The name of the agent that is given the step"},
			{name: "writes", required: true, refers: artifactNames, help: "The artifact whose status routes the step"},
			{name: "outcomes", shape: shapeList, required: true, elem: name, help: "Every status that the guard can give"},
			onEnter,
		}}},
		{name: "gates", shape: shapeMap, key: name, help: "States at which a person approves or rejects, by name", elem: &field{shape: shapeObject, fields: []field{
			{name: "label", required: true, help: "What the person is asked"},
			{name: "freezes", shape: shapeList, elem: &field{refers: artifactNames}, help: "Artifacts that may not change once approved"},
			onEnter,
		}}},
		{name: "stops", shape: shapeMap, key: name, elem: &field{shape: shapeObject, fields: []field{onEnter}}, help: "States at which a run rests or ends, by name"},
		{name: "machine", shape: shapeMap, required: true, key: &field{}, elem: &to, help: "The target of start, STEP.OUTCOME, *.OUTCOME, GATE.approve and GATE.reject"},
		{name: "human", shape: shapeMap, key: state, elem: &field{shape: shapeList, elem: state}, help: "For a step or a stop, the states to which a person may move the run"},
		{name: "limits", shape: shapeObject, help: "A run's budgets", fields: []field{
			{name: "opens", shape: shapeCount, fallback: "3", help: "How often a step may open since the last human move"},
		}},
	}}
}

// checkJSONType reports whether a value has its field's JSON type, and adds an error if it has not. Unlike YAML,
// the JSON dialect distinguishes 3 from "3", and a list from a single item.
func (c *compiler) checkJSONType(v *tree.Value, f *field, label string) bool {
	const object, list, number, text = "an object", "a list", "a number", "a string"
	got := [...]string{tree.Null: "null", tree.Scalar: text, tree.List: list, tree.Map: object}[v.Kind]
	if v.Kind == tree.Scalar && v.Inner == v.Range {
		got = number
		if v.Text == "true" || v.Text == "false" {
			got = v.Text
		}
	}
	want, suggestion := text, "write it in double quotes"
	switch {
	case f.shape == shapeObject || f.shape == shapeMap || f.fields != nil && got == object:
		want, suggestion = object, "write it as "+f.example()
	case f.shape == shapeList:
		want, suggestion = list, `write it as ["…"]`
	case f.shape == shapeHook:
		suggestion = hookSuggestion
	case f.shape == shapeCount:
		want, suggestion = number, "use a whole number from 1, without quotes"
	}
	if got != want {
		c.fail(codeWrongType, c.span(v.Range), fmt.Sprintf("%s must be %s, not %s", label, want, got), suggestion)
	}
	return got == want
}
