package loop

import (
	"slices"
	"strings"
)

// Kind is a node's type.
type Kind string

// The node types. Each has a row in kindTable and a case in compiler.node.
const (
	Prompt   Kind = "prompt"
	Command  Kind = "command"
	Gate     Kind = "gate"
	Stop     Kind = "stop"
	Each     Kind = "each"
	Parallel Kind = "parallel"
	Commit   Kind = "commit"
	Revert   Kind = "revert"
	If       Kind = "if"
	Subloop  Kind = "subloop"
)

// Traits describes what all nodes of one type have in common.
// Its slices are shared, and must not be modified.
type Traits struct {
	// Launches is true if a visit calls an agent, a command or git.
	Launches bool
	// Checkpointed is true if the workspace is saved at a visit.
	Checkpointed bool
	// Holds is true if the visit opens as the run arrives, and runs nothing.
	Holds bool
	// Container is true if the node does its work through other nodes of the loop.
	Container bool
	// Branch is true if the node may be a branch of a parallel.
	Branch bool
	// Glyph is the symbol, one cell wide, that marks the node in a graph.
	Glyph string
	// Outputs lists each X for which {{nodes.ID.X}} can have a value.
	Outputs []string
	// Fields lists the fields that the node takes, besides type and on_enter, which every node takes.
	Fields []string
}

// Groups of fields and outputs that several node types share.
var (
	// stepFields say where a run goes after a node that has a result, and how often it may come back.
	stepFields = []string{"on", "next", "terminal", "max_visits", "visits_per", "on_cap", "human"}
	// callFields say how a process is run and how its answer is read.
	callFields  = []string{"writes", "route", "outcomes", "timeout", "idle_timeout", "retry", "env", "cwd", "schema", "when"}
	callOutputs = []string{"stdout", "stderr", "exit_code", "stdout_path", "stderr_path", "log_path", "json"}
	gitOutputs  = []string{"stdout", "stderr", "exit_code"}
)

// kindTable has a row for each node type, in the order in which messages and completion list them.
var kindTable = []struct {
	kind   Kind
	traits Traits
}{
	{Prompt, Traits{
		Launches: true, Checkpointed: true, Glyph: "○", Outputs: callOutputs, Branch: true,
		Fields: slices.Concat(stepFields, callFields, []string{"prompt", "prompt_file", "agent", "model", "permissions", "can_ask", "session", "new_session", "system", "tools", "mcp"}),
	}},
	{Command, Traits{
		Launches: true, Glyph: "□", Outputs: callOutputs, Branch: true,
		Fields: slices.Concat(stepFields, callFields, []string{"cmd", "shell"}),
	}},
	{Gate, Traits{
		Holds: true, Checkpointed: true, Glyph: "◇", Outputs: []string{"json"},
		Fields: []string{"label", "show", "freezes", "ask", "on"},
	}},
	{Stop, Traits{
		Holds: true, Glyph: "◎",
		Fields: []string{"status", "human"},
	}},
	{Each, Traits{
		Container: true, Glyph: "≡", Outputs: []string{"item", "index", "count"},
		Fields: []string{"items", "tasks", "on"},
	}},
	{Parallel, Traits{
		Container: true, Checkpointed: true, Glyph: "⇉", Outputs: []string{"exit_code"},
		Fields: slices.Concat(stepFields, []string{"branches", "max", "fail_fast", "enough"}),
	}},
	{Commit, Traits{
		Launches: true, Glyph: "⊕", Outputs: gitOutputs,
		Fields: slices.Concat(stepFields, []string{"message", "timeout"}),
	}},
	{Revert, Traits{
		Launches: true, Glyph: "↶", Outputs: gitOutputs,
		Fields: slices.Concat(stepFields, []string{"to", "timeout"}),
	}},
	{If, Traits{
		Glyph:  "?",
		Fields: []string{"test", "then", "else", "max_visits", "visits_per", "on_cap"},
	}},
	{Subloop, Traits{
		Container: true, Checkpointed: true, Glyph: "▣", Outputs: []string{"exit_code", "json", "item", "index", "count"},
		Fields: slices.Concat(stepFields, []string{"loop", "with", "agent", "items", "tasks", "max", "fail_fast", "enough", "worktree", "merge"}),
	}},
}

// Traits returns the traits of the node type, or the zero Traits if k is not a node type.
func (k Kind) Traits() Traits {
	for i := range kindTable {
		if kindTable[i].kind == k {
			return kindTable[i].traits
		}
	}
	return Traits{}
}

// kindNames lists the node types whose traits satisfy match.
func kindNames(match func(Traits) bool) []string {
	var names []string
	for _, row := range kindTable {
		if match(row.traits) {
			names = append(names, string(row.kind))
		}
	}
	return names
}

func canBranch(t Traits) bool { return t.Branch }

// nodeOutputs lists each output that some node type has, once.
func nodeOutputs() []string {
	var outputs []string
	for _, row := range kindTable {
		for _, name := range row.traits.Outputs {
			if !slices.Contains(outputs, name) {
				outputs = append(outputs, name)
			}
		}
	}
	return outputs
}

// valid reports whether k is a node type.
func (k Kind) valid() bool { return k.Traits().Glyph != "" }

// withArticle returns the type's name as in "a gate" or "an each".
func (k Kind) withArticle() string {
	if strings.IndexAny(string(k), "aeiou") == 0 {
		return "an " + string(k)
	}
	return "a " + string(k)
}
