package loop

import (
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/agentlist"
)

// shape is the type of a field's value.
type shape int

const (
	shapeText     shape = iota
	shapeName           // letters, digits, _ and -
	shapeVariable       // the name of an environment variable
	shapeTemplate       // text with placeholders
	shapePattern
	shapeHook // FILE#EXPORT
	shapeBool
	shapeCount  // a whole number from 1
	shapeAmount // a number above 0
	shapeDuration
	shapeObject // the entries in fields
	shapeList   // of elem; one elem alone is a list of one
	shapeMap    // from key to elem
)

// field describes one place in a loop file. The table of fields is the only
// account of what a file may hold: validation is driven by it.
type field struct {
	name      string
	shape     shape
	help      string
	fallback  string // the default, in words
	required  bool
	unchecked bool      // its entries are checked where they are used, not where they are written
	kinds     []Kind    // the node types that take the field; nil for all
	refers    namespace // what the value is the name of
	words     []string  // the values allowed, besides the names it refers to
	fields    []field   // of an object; a scalar that has them may be written as that object
	key       *field
	elem      *field
}

// takenBy reports whether a node of that kind has the field. No kind stands for any.
func (f *field) takenBy(kind Kind) bool {
	return f.kinds == nil || kind == "" || slices.Contains(f.kinds, kind)
}

// The targets that are not nodes.
const (
	park  = "park"
	abort = "abort"
)

func builtinAgents() []string { return agentlist.Names() }

func loopField() *field {
	name := &field{shape: shapeName}
	return &field{name: "the loop", shape: shapeObject, fields: append([]field{
		{name: "name", required: true, help: "The loop's name, shown with its runs"},
		{name: "entry", required: true, refers: nodeNames, help: "The node at which a run starts"},
		{name: "inputs", shape: shapeObject, help: "Values given when a run starts, read as {{inputs.NAME}}", fields: []field{
			{name: "required", shape: shapeList, elem: inputField(), help: "Inputs that a run must be given"},
			{name: "optional", shape: shapeList, elem: inputField(), help: "Inputs that may be left out"},
		}},
		checkField("preflight", "What may refuse a run before it exists"),
		{name: "defaults", shape: shapeObject, fields: defaultFields(), help: "Settings for the nodes that give none of their own"},
		{name: "agents", shape: shapeMap, key: name, elem: &field{shape: shapeObject, fields: agentFields()}, help: "How to launch agents other than the built-in ones"},
		{name: "sessions", shape: shapeMap, key: name, elem: &field{shape: shapeObject}, help: "Conversations that prompt nodes share, by name"},
		{name: "artifacts", shape: shapeMap, key: name, help: "Documents that nodes write into the run folder", elem: &field{shape: shapeObject, fields: []field{
			{name: "file", required: true, help: "The file's name; {attempt} in it gives each attempt its own file"},
			guardField(),
		}}},
		{name: "questions", shape: shapeObject, help: "Lets agents ask a person", fields: []field{
			{name: "file", required: true, help: "The name of a question's file, with {n} for its number"},
			checkField("on_answer", "What writes an answer into its question's file"),
		}},
		{name: "limits", shape: shapeObject, help: "A run's budgets", fields: []field{
			{name: "opens", shape: shapeCount, fallback: "3", help: "The cap of a node that writes a document"},
			{name: "cost_usd", shape: shapeAmount, help: "Dollars that a run may spend before it parks"},
			{name: "tokens", shape: shapeCount, help: "Tokens that a run may use before it parks"},
			{name: "duration", shape: shapeDuration, help: "Time that a run may spend in nodes before it parks"},
		}},
		{name: "checkpoints", shape: shapeBool, fallback: "true", help: "In a git repository, keep the workspace around each prompt node and at each gate"},
		{name: "require", shape: shapeList, help: "What must hold on every path", elem: &field{shape: shapeObject, fields: []field{
			{name: "reach", required: true, refers: nodeNames, help: "The node that the requirement protects"},
			{name: "after", required: true, help: "NODE.EDGE: the edge by which that node's latest visit must have left"},
			{name: "since", shape: shapeList, elem: &field{refers: nodeNames}, help: "Nodes that must not have been entered afterwards"},
		}}},
		rateLimitField("How rate limits are waited out, for agents that do not say"),
		supervisorField(),
		observersField(),
		{name: "nodes", shape: shapeMap, required: true, key: name, elem: &field{shape: shapeObject, fields: nodeFields()}, help: "The loop's nodes, by id"},
	}, macroFields()...)}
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
	}
}

func agentFields() []field {
	argument := &field{shape: shapeTemplate}
	return []field{
		{name: "bin", help: "The program, as a name on PATH or a path"},
		{name: "new_session_args", shape: shapeList, elem: argument, help: "The arguments that start a session; {{prompt}} is the prompt"},
		{name: "resume_session_args", shape: shapeList, elem: argument, help: "The arguments that go on with the session {{session_id}}"},
		{name: "args", shape: shapeList, elem: &field{}, help: "Arguments added to every call"},
		{name: "session_id_regex", shape: shapePattern, help: "Finds the session's id in the output: group 1, or the whole match"},
		{name: "prompt_via", words: []string{"arg", "stdin"}, fallback: "arg", help: "How the prompt reaches the program"},
		{name: "external", shape: shapeBool, fallback: "false", help: "Launch nobody: a person or an orchestrator writes the document"},
		{name: "output_parser", words: agentlist.Parsers(), fallback: "what suits bin", help: "How the program's output is read"},
		{name: "usage_format", words: agentlist.UsageFormats(), fallback: "what suits the parser", help: "How tokens and cost are read"},
		rateLimitField("How this agent's rate limits are waited out; {} takes the default patterns"),
		modelField(),
		permissionsField(),
		envField(),
	}
}

func idleField() field {
	return field{name: "idle_timeout", shape: shapeDuration, help: "How long a call may print nothing before it ends with exit 124"}
}

func modelField() field {
	return field{name: "model", fallback: "the agent's own", help: "The model that a built-in agent uses"}
}

func permissionsField() field {
	return field{name: "permissions", words: []string{"read", "edit", "full"}, fallback: "edit", help: "What a built-in agent may do"}
}

func envField() field {
	return field{name: "env", shape: shapeMap, key: &field{shape: shapeVariable}, elem: &field{shape: shapeTemplate}, help: "Environment variables for the process"}
}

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
		{name: "session", refers: sessionNames, help: "The conversation to go on with"},
		{name: "new_session", shape: shapeBool, fallback: "false", help: "Start the session afresh at each visit"},
		{name: "cmd", shape: shapeTemplate, required: true, help: "The command, run by sh; placeholders in it are data"},
		{name: "on", shape: shapeObject, fields: clauseFields(), help: "Edges by result; the first that applies is taken"},
		target("next", "Where the run goes if no on clause applies"),
		{name: "terminal", shape: shapeBool, fallback: "false", help: "End the run after this node"},
		{name: "writes", refers: artifactNames, help: "The artifact whose status routes the node"},
		{name: "route", help: "The path in the node's JSON answer whose value is its outcome, such as verdict"},
		{name: "outcomes", shape: shapeMap, key: &field{shape: shapeName}, elem: &outcome, help: "For each status or routed value: a node, park or { ask: NODE }"},
		{name: "max_visits", shape: shapeCount, fallback: "limits.opens or defaults.max_visits", help: "The cap on visits since the last human move"},
		{name: "visits_per", refers: nodeNames, help: "The node at whose entry the count of visits starts again"},
		{name: "on_cap", refers: nodeNames, words: []string{park, abort}, fallback: "park with writes, else abort", help: "Where the run goes past the cap"},
		{name: "timeout", shape: shapeDuration, fallback: "defaults.timeout", help: "How long a visit may take before it ends with exit 124"},
		idleField(),
		{name: "retry", shape: shapeObject, help: "Repeats a failed call before edges resolve; it spends money, not visits", fields: []field{
			{name: "times", shape: shapeCount, required: true, help: "How often it is repeated"},
			{name: "delay", shape: shapeDuration, fallback: "none", help: "How long to wait before each repeat"},
		}},
		{name: "status", words: []string{"ok", "failed"}, fallback: "ok", help: "How a run that ends here has fared"},
		envField(),
		{name: "cwd", shape: shapeTemplate, fallback: "the run's working directory", help: "The directory in which the process runs"},
		{name: "label", fallback: "the gate's id", help: "What the person is asked"},
		{name: "show", shape: shapeTemplate, help: "Text shown with the question"},
		{name: "freezes", shape: shapeList, elem: &field{refers: artifactNames}, help: "Artifacts that may not change once approved"},
		{name: "on", shape: shapeObject, kinds: []Kind{Gate}, required: true, help: "Where each decision leads, as { approve: NODE, reject: NODE }", fields: []field{
			{name: Approve, required: true, refers: nodeNames, help: "Where an approval leads"},
			{name: Reject, required: true, refers: nodeNames, help: "Where a rejection leads"},
		}},
		checkField("on_enter", "What may refuse each move into the node"),
		{name: "human", shape: shapeList, elem: &field{refers: nodeNames}, help: "Nodes to which a person may move the run from here"},
	}, eachFields(), parallelFields()))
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
