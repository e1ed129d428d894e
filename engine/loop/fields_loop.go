package loop

import "github.com/loopdesk/loopdesk/engine/internal/agentlist"

func loopField() *field {
	name := &field{shape: shapeName}
	return &field{name: "the loop", shape: shapeObject, fields: append([]field{
		{name: "name", required: true, help: "The loop's name, shown with its runs"},
		{name: "entry", required: true, refers: nodeNames, help: "The node at which a run starts"},
		{name: "inputs", shape: shapeObject, help: "Values given when a run starts, read as {{inputs.NAME}}", fields: []field{
			{name: "required", shape: shapeList, elem: inputField(), help: "Inputs that a run must be given"},
			{name: "optional", shape: shapeList, elem: inputField(), help: "Inputs that may be left out"},
		}},
		workspaceCheckField("preflight", "A check that can refuse to start a run"),
		{name: "defaults", shape: shapeObject, fields: defaultFields(), help: "Settings for the nodes that give none of their own"},
		{name: "agents", shape: shapeMap, key: name, elem: &field{shape: shapeObject, fields: agentFields()}, help: "How to launch agents other than the built-in ones"},
		{name: "sessions", shape: shapeMap, key: name, elem: &field{shape: shapeObject}, help: "Conversations that prompt nodes share, by name"},
		{name: "artifacts", shape: shapeMap, key: name, help: "Documents that nodes write into the run folder", elem: &field{shape: shapeObject, fields: []field{
			{name: "file", required: true, help: "The file's name; {attempt} in it gives each attempt its own file"},
			guardField(),
		}}},
		{name: "questions", shape: shapeObject, help: "Lets agents ask a person", fields: []field{
			{name: "file", required: true, help: "The name of a question's file, with {n} for its number"},
			checkField("on_answer", "Code that writes an answer into its question's file"),
		}},
		{name: "limits", shape: shapeObject, help: "A run's budgets", fields: []field{
			{name: "opens", shape: shapeCount, fallback: "3", help: "The cap of a node that writes a document"},
			{name: "cost_usd", shape: shapeAmount, help: "Dollars that a run may spend before it parks"},
			{name: "tokens", shape: shapeCount, help: "Tokens that a run may use before it parks"},
			{name: "duration", shape: shapeDuration, help: "Time that a run may spend in nodes before it parks"},
		}},
		{name: "checkpoints", shape: shapeBool, fallback: "true", help: "In a git repository, keep the workspace around each prompt node and at each gate"},
		outputsField(),
		finallyField(),
		worktreesField(),
		gitField(),
		{name: "require", shape: shapeList, help: "What must hold on every path", elem: &field{shape: shapeObject, fields: []field{
			{name: "reach", required: true, refers: nodeNames, help: "The node that the requirement protects"},
			{name: "after", required: true, help: "NODE.EDGE: the edge by which that node's latest visit must have left"},
			{name: "since", shape: shapeList, elem: &field{refers: nodeNames}, help: "Nodes that must not have been entered afterwards"},
		}}},
		rateLimitField("How rate limits are waited out, for agents that do not say"),
		supervisorField(),
		observersField(),
		{name: "nodes", shape: shapeMap, required: true, key: name, elem: &field{shape: shapeObject, fields: nodeFields()}, help: "The loop's nodes, by id"},
	}, templateFields()...)}
}

func defaultFields() []field {
	return []field{
		{name: "agent", refers: agentNames, help: "The agent of prompt nodes"},
		{name: "max_visits", shape: shapeCount, fallback: "5", help: "The cap of a node that writes no document"},
		{name: "on_cap", refers: nodeNames, words: []string{park, abort}, help: "Where a run goes when a node is past its cap"},
		{name: "on_error", refers: nodeNames, words: []string{park}, help: "Where a run goes after a failure that no on clause handles"},
		{name: "timeout", shape: shapeDuration, help: "How long a visit may take"},
		idleField(),
		modelField(),
		permissionsField(),
		canAskField(),
		liveField(),
		shellField(),
		preambleField(),
		fallbackField(),
	}
}

func agentFields() []field {
	argument := &field{shape: shapeTemplate}
	return append([]field{
		{name: "bin", help: "The program, as a name on PATH or a path"},
		{name: "new_session_args", shape: shapeList, elem: argument, help: "The arguments that start a session; {{prompt}} is the prompt"},
		{name: "resume_session_args", shape: shapeList, elem: argument, help: "The arguments that continue the session {{session_id}}"},
		{name: "args", shape: shapeList, elem: &field{}, help: "Arguments added to every call"},
		{name: "session_id_regex", shape: shapePattern, help: "Finds the session's id in the output: group 1, or the whole match"},
		{name: "prompt_via", words: []string{"arg", "stdin"}, fallback: "arg", help: "How the prompt reaches the program"},
		{name: "protocol", words: []string{"acp"}, fallback: "the program's own", help: "The two-way protocol that the program speaks"},
		{name: "external", shape: shapeBool, fallback: "false", help: "Launch no program: a person or an orchestrator writes the document"},
		{name: "output_parser", words: agentlist.Parsers(), fallback: "chosen by bin", help: "How the program's output is read"},
		{name: "usage_format", words: agentlist.UsageFormats(), fallback: "chosen by the parser", help: "How tokens and cost are read"},
		rateLimitField("How this agent's rate limits are waited out; {} takes the default patterns"),
		modelField(),
		permissionsField(),
		canAskField(),
		liveField(),
		envField(),
		fallbackField(),
	}, setupFields()...)
}

func idleField() field {
	return field{name: "idle_timeout", shape: shapeDuration, help: "How long a call may print nothing before it ends with exit 124"}
}

func modelField() field {
	return field{name: "model", fallback: "the agent's own", help: "The model that a built-in agent uses"}
}

func permissionsField() field {
	return field{name: "permissions", words: []string{"read", "ask", "edit", "full"}, fallback: "edit", help: "What a built-in agent may do"}
}

func envField() field {
	return field{name: "env", shape: shapeMap, key: &field{shape: shapeVariable}, elem: &field{shape: shapeTemplate}, help: "Environment variables for the process"}
}

func preambleField() field {
	return field{name: "preamble", shape: shapeTemplate, help: "Text that goes before the first prompt of each conversation"}
}
