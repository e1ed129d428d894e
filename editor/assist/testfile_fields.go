package assist

import "github.com/loopdesk/loopdesk/engine/loop"

// testFields describes a loop test file, as loop.Fields describes a loop. A test holds it to the parser's keys.
func testFields() *loop.Field {
	prompts := mapField("prompts", "For each node, a text or a list of texts that its last prompt or command contains")
	prompts.Elem.Elem = &loop.Field{}
	expect := &loop.Field{Name: "expect", Form: loop.FormObject, Required: true, Help: "What must hold when the results have been played", Fields: []*loop.Field{
		listField("path", "The nodes that the run visits, in order, gates and stops included"),
		{Name: "status", Required: true, Help: "How the run ends, or how it waits", Words: []string{
			"ok", "completed_with_failures", "max_visits", "error", "parked", "resting", "gate", "questions", "running", "external", "children", "pick",
		}},
		prompts,
		mapField("outputs", "The exact text of each of these outputs of the run"),
	}}
	play := mapField("play", "For each node, what happens each time that the run stands there, in order")
	play.Elem = &loop.Field{Form: loop.FormList, Elem: &loop.Field{Fields: resultFields()}}
	return &loop.Field{Form: loop.FormObject, Fields: []*loop.Field{
		{Name: "loop", Help: "The loop file, from this file's folder"},
		{Name: "preset", Help: "A preset to test, in place of loop"},
		mapField("params", "The values of the preset's flags"),
		{Name: "cases", Form: loop.FormList, Help: "The scripted runs", Elem: &loop.Field{Form: loop.FormObject, Fields: []*loop.Field{
			{Name: "name", Required: true, Help: "What the case shows"},
			{Name: "input", Help: "The run's {{input}}"},
			mapField("inputs", "The run's named inputs. Defaults and choices hold as in a run"),
			play, expect,
		}}},
	}}
}

// resultFields lists the keys of a result, each with the types of node that have a use for it.
func resultFields() []*loop.Field {
	at := func(kinds []loop.Kind, fields ...*loop.Field) []*loop.Field {
		for _, f := range fields {
			f.Kinds = kinds
		}
		return fields
	}
	field := func(name, help string) *loop.Field { return &loop.Field{Name: name, Help: help} }
	fields := at(nil, field("status", "The outcome, the document's status, the gate's choice, or how a child ended"))
	for _, group := range [][]*loop.Field{
		at([]loop.Kind{loop.Prompt, loop.Command, loop.Commit, loop.Revert},
			field("exit", "The call's exit code. Default: 0"), field("stdout", "What the call prints"), field("stderr", "What the call prints as errors")),
		at([]loop.Kind{loop.Prompt, loop.Command},
			field("json", "A value that the call prints as JSON, in place of stdout"),
			field("document", "The text of the document that the node writes"),
			listField("questions", "The questions that the document asks"),
			listField("problems", "Why the guard refuses the document")),
		at([]loop.Kind{loop.Prompt, loop.Command, loop.Subloop},
			field("cost_usd", "What it cost, which counts against the loop's limits"), field("tokens", "The tokens that it used, which count against the loop's limits")),
		at([]loop.Kind{loop.Gate}, mapField("values", "The values that the gate asks for")),
		at([]loop.Kind{loop.Subloop}, mapField("outputs", "The outputs of the child"), field("pick", "The number of the item to merge, or none")),
		at([]loop.Kind{loop.Each, loop.Subloop},
			listField("tasks", "The tasks of the list"), field("tasks_text", "The text of the task list"), field("tasks_file", "A file that holds the task list, from this file's folder")),
		at(nil,
			field("note", "The note of a decision or a human move"), field("move", "The node that a person moves the run to"),
			field("answer", "The answer to the first question that waits"), field("option", "The option that goes with the answer"),
			listField("entry_problems", "Why the on_enter check of the next node refuses entry")),
	} {
		fields = append(fields, group...)
	}
	return fields
}

func listField(name, help string) *loop.Field {
	return &loop.Field{Name: name, Form: loop.FormList, Help: help, Elem: &loop.Field{}}
}

func mapField(name, help string) *loop.Field {
	return &loop.Field{Name: name, Form: loop.FormMap, Help: help, Key: &loop.Field{}, Elem: &loop.Field{}}
}
