// Package loop compiles the text of a loop file into a Loop, and reports what
// is wrong with the text as diagnostics with spans.
//
// The files are grouped by prefix:
//
//	load.go       the entry points, Load and Parse
//	sketch.go     Sketch, which gives what can be drawn of a text with errors
//	kind.go       the node types and their traits
//	model_*       the parts of a compiled Loop
//	fields*       the table of what a file may hold, its validation and its JSON Schema
//	compile*      from a YAML file to a Loop, one feature in each file, often with its fields
//	json_*        the same for the JSON dialect
//	check*        checks of the whole graph, such as unreachable nodes and endless cycles
//	prove_*       the proofs of require, and the bound on agent calls
//	diagnostic*   errors and warnings, their codes and their text
//
// To add a node type, give it a row in kindTable, describe its new fields in
// nodeFields, and compile them in compiler.node.
package loop

import "time"

// Loop is a compiled loop file. Defaults are already applied to its nodes.
// Treat it as read-only: runs share it.
type Loop struct {
	Name          string
	Path          string // the loop file, absolute
	Entry         string
	Inputs        []Input
	Nodes         []*Node // in the order of their declaration
	Sessions      []string
	Agents        map[string]*Agent // every agent that is declared or used
	Artifacts     []*Artifact
	Questions     *Questions // nil if the loop asks none
	Limits        Limits
	Rules         Rules
	Require       []Requirement
	Observers     []Observer
	NoCheckpoints bool
	Worktrees     Worktrees
	// IterwardShapes asks for the replies, messages and hook context of Iterward, where they differ from those of a YAML loop.
	IterwardShapes bool
	Git            GitSettings
	Outputs        []Output    // a run's results, in the order of their declaration
	Finally        string      // the command node that runs once when a run ends for good; may be empty
	Preamble       *Template   // goes before the first prompt of each conversation; may be nil
	Preflight      *Check      // nil if the loop has none
	Supervisor     *Supervisor // nil if the loop has none

	// Sources holds the bytes of every file that the loop was compiled from,
	// the loop file included, by absolute path. A run stores them as its copy.
	Sources map[string][]byte

	// Modules are the hook modules and their local imports, by absolute path. Each is in Sources.
	// They include those of its subloops, which are the only ones in a loop compiled with Options.Stored.
	Modules []string
	// Bindings are the Options.Bindings that the loop was compiled with.
	Bindings map[string]string

	sketch     bool
	nodes      map[string]*Node
	countedPer map[string][]string
	undoneBy   map[string][]string // for a node that a requirement names, the reverts that can undo what it saw
}

// Node returns the node with that id, or nil.
func (l *Loop) Node(id string) *Node { return l.nodes[id] }

// CountedPer returns the nodes whose visits_per is that node.
func (l *Loop) CountedPer(id string) []string { return l.countedPer[id] }

// Artifact returns the artifact with that name, or nil.
func (l *Loop) Artifact(name string) *Artifact {
	for _, a := range l.Artifacts {
		if a.Name == name {
			return a
		}
	}
	return nil
}

// Input is a named value that is given when a run starts.
type Input struct {
	Name        string
	Required    bool
	Description string
	Default     string   // its value where none is given
	Choices     []string // nil if it takes any value
}

// Limits are a run's budgets. Zero means no limit.
type Limits struct {
	Opens    int // the default cap of a node that writes a document; never zero
	CostUSD  float64
	Tokens   int64
	Duration time.Duration
	Span     Span // where they are set
}

// Requirement says that whenever the run enters Reach, the latest visit of
// After left by the edge labelled Edge, and none of Since was entered later.
type Requirement struct {
	Reach string
	After string
	Edge  string
	Since []string
	Span  Span
}
