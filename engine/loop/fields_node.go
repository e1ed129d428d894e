package loop

import "slices"

// nodeFields describes the fields of all node types. The rows of kindTable say which type takes which.
func nodeFields() []field {
	outcome := target("", "")
	outcome.fields = []field{{name: "ask", required: true, refers: nodeNames, help: "The node that opens once the questions are answered"}}
	return withKinds(slices.Concat([]field{
		{name: "type", required: true, words: kindNames(func(Traits) bool { return true }), help: "What the node does"},
		{name: "prompt", shape: shapeTemplate, help: "What the agent is told"},
		{name: "prompt_file", help: "A file that holds the prompt, relative to the loop file"},
		{name: "agent", refers: agentNames, fallback: "defaults.agent", help: "The agent to call"},
		modelField(),
		permissionsField(),
		canAskField(),
		{name: "session", refers: sessionNames, help: "The conversation to continue"},
		{name: "new_session", shape: shapeBool, fallback: "false", help: "Start the session afresh at each visit"},
		{name: "cmd", shape: shapeTemplate, required: true, help: "The command, run by the shell; the values of placeholders are never run as code"},
		shellField(),
		schemaField(),
		{name: "message", shape: shapeTemplate, required: true, help: "The commit's message"},
		{name: "to", refers: nodeNames, required: true, help: "The node that began the attempt; files and branch go back to when the run last entered it"},
		{name: "on", shape: shapeObject, fields: clauseFields(), help: "Edges by result; the first that applies is taken"},
		commitEdgesField(),
		{name: "next", refers: nodeNames, words: []string{park}, nullable: true, help: "Where the run goes if no on clause applies"},
		{name: "terminal", shape: shapeBool, fallback: "false", help: "End the run after this node"},
		{name: "writes", refers: artifactNames, help: "The artifact whose status routes the node"},
		{name: "route", help: "The path in the node's JSON answer whose value is its outcome, such as verdict"},
		{name: "outcomes", shape: shapeMap, key: &field{shape: shapeName}, elem: &outcome, help: "For each status or routed value: a node, park or { ask: NODE }"},
		{name: "max_visits", shape: shapeCount, fallback: "limits.opens or defaults.max_visits", help: "The most visits allowed since the last human move"},
		{name: "visits_per", refers: nodeNames, help: "Entering this node resets the count of visits"},
		{name: "on_cap", refers: nodeNames, words: []string{park, abort}, fallback: "park with writes, else abort", help: "Where the run goes once the node has reached its cap"},
		{name: "timeout", shape: shapeDuration, fallback: "defaults.timeout", help: "How long a visit may take before it ends with exit 124"},
		idleField(),
		{name: "retry", shape: shapeObject, help: "Repeats a failed call before edges resolve; a retry costs money, but does not count as a visit", fields: []field{
			{name: "times", shape: shapeCount, required: true, help: "How often it is repeated"},
			{name: "delay", shape: shapeDuration, fallback: "none", help: "How long to wait before each repeat"},
		}},
		{name: "status", words: []string{"ok", "failed", "incomplete"}, fallback: "ok", help: "Whether a run that ends here succeeded, failed or left work undone"},
		envField(),
		{name: "cwd", shape: shapeTemplate, fallback: "the run's working directory", help: "The directory in which the process runs"},
		{name: "label", shape: shapeTemplate, fallback: "the gate's id", help: "What the person is asked"},
		{name: "show", shape: shapeTemplate, help: "Text shown with the question"},
		{name: "freezes", shape: shapeList, elem: &field{refers: artifactNames}, help: "Artifacts that may not change once approved"},
		{name: "ask", shape: shapeList, elem: inputField(), help: "Values that the person gives with the decision, read as {{nodes.ID.json.NAME}}"},
		gateEdgesField(),
		workspaceCheckField("on_enter", "A check that can refuse each move into the node"),
		{name: "human", shape: shapeList, elem: &field{refers: nodeNames}, help: "Nodes to which a person may move the run from here"},
	}, eachFields(), parallelFields(), subloopFields(), conditionFields(), setupFields()))
}

// withKinds gives each node field the types whose row in kindTable lists it. Where one name has a
// different form for each type, as on has, a field that sets its own kinds claims those types.
func withKinds(fields []field) []field {
	for i := range fields {
		f := &fields[i]
		if f.kinds != nil {
			continue
		}
		for _, row := range kindTable {
			claims := func(other field) bool { return other.name == f.name && slices.Contains(other.kinds, row.kind) }
			if slices.Contains(row.traits.Fields, f.name) && !slices.ContainsFunc(fields, claims) {
				f.kinds = append(f.kinds, row.kind)
			}
		}
	}
	return fields
}

func clauseFields() []field {
	next := target("next", "Where a match leads")
	next.required = true
	match := &field{shape: shapeObject, fields: []field{
		{name: "pattern", shape: shapePattern, required: true, help: "A JavaScript regular expression"},
		next,
	}}
	return []field{
		target("exit_0", "Where success leads"),
		target("exit_non_zero", "Where failure leads"),
		{name: "stdout_matches", shape: shapeList, elem: match, help: "Edges taken if the output matches"},
		{name: "stderr_matches", shape: shapeList, elem: match, help: "Edges taken if the error output matches"},
		target("default", "Where any other result leads"),
	}
}

func target(name, help string) field {
	return field{name: name, refers: nodeNames, words: []string{park}, help: help}
}
