package loop

import "time"

// Node is one state of a loop.
type Node struct {
	ID   string
	Kind Kind
	Span Span // the id, where the node is declared
	Body Span // the whole declaration
	// Instance is set for a node that a template made. Its spans are in the template.
	Instance *Instance

	// Edges are all the ways out, in the order in which they resolve: by
	// ascending EdgeKind, then as declared. Only OnUnchanged comes before all others.
	Edges    []Edge
	Terminal bool
	OnEnter  *Check

	// MaxVisits is the node's cap; zero for a node that has none. Past it the
	// run takes the OnCap edge, or ends with max_visits if there is no such edge.
	MaxVisits int
	CapSpan   Span // where the cap is set, or the node's id if it is a built-in default

	VisitsPer string // entering this node resets the count of visits; may be empty
	List      string // the innermost each node whose body contains this node, if any

	// Prompt and command nodes.
	Route   string // the path in its JSON whose value is its outcome
	Retry   Retry
	Parent  string    // the parallel of which it is a branch, if any; a branch has no edges
	Text    *Template // the prompt, the cmd, a commit's message or the text of items; nil where there is none
	Writes  string    // an artifact's name
	Timeout time.Duration
	// IdleTimeout ends a call that has printed nothing for so long.
	IdleTimeout time.Duration
	Env         map[string]*Template
	Cwd         *Template

	Schema *AnswerSchema // the shape that its JSON answer must have; may be nil
	When   *Expression   // a branch is skipped unless this holds; may be nil

	// Command nodes.
	Bash bool // bash runs the command, and not sh

	// If nodes.
	Test *Expression

	// Prompt nodes.
	Setup       AgentSetup // its own settings, or else its agent's
	Agent       string     // a key of Loop.Agents
	Model       string     // its own or the default; empty to leave it to the agent
	Permissions string     // likewise
	CanAsk      bool       // the agent may put questions to a person in mid-turn
	Session     string
	NewSession  bool

	// Gates.
	Label     string    // as it is written
	LabelText *Template // the label with its placeholders
	Freezes   []string  // artifact names
	Ask       []Input   // the values that a person gives with the decision; one with no default is Required
	Show      *Template

	Failed     bool        // a stop at which the run ends with error
	Incomplete bool        // a stop at which the run ends with completed_with_failures
	RevertTo   string      // a revert goes back to where the run last entered this node
	Items      []*Template // the items of an each, if they are written as a list

	Tasks *Template // the task list of an each or a subloop, as a path from the run's working directory

	// Subloops.
	Sub  *Sub
	Step MergeStep // set for a node that Loop.StepNode returns

	// Parallels and subloops.
	Branches []string
	Max      int // how many branches or children run at a time; zero for all
	FailFast bool
	Enough   int // how many must succeed; zero for all
}

// Retry says how a failed call is repeated within its visit.
type Retry struct {
	Times int
	Delay time.Duration
}

// EdgeKind says when an edge is taken.
type EdgeKind int

// The kinds of edge, in the order in which they resolve.
const (
	OnExitZero EdgeKind = iota + 1
	OnExitNonZero
	OnStdout
	OnStderr
	OnDefault
	OnError // defaults.on_error, on each node where a failure can get this far
	OnNext
	OnOutcome
	OnDecision
	OnItem
	OnDone
	OnCap // also present, leading to park, where that is the default
	OnHuman
	OnUnchanged // of a commit that finds nothing to commit; it is tried first
	OnThen
	OnElse
)

// The labels of the edges that every gate has. Its further choices follow them.
const (
	Approve = "approve"
	Reject  = "reject"
)

// Edge is one way out of a node.
type Edge struct {
	Kind EdgeKind
	// Label is the edge's name in the file and in `require`: exit_0,
	// exit_non_zero, stdout_matches, stderr_matches, default, on_error, next,
	// an outcome, a gate's choice, item, done, unchanged, then, else, on_cap or human.
	Label   string
	To      string   // a node's id; empty if the edge parks the run
	Ask     bool     // questions are answered before To opens
	Pattern *Pattern // for OnStdout and OnStderr
	Span    Span     // the target; the node's id for an edge that is not written out
}

// Parks reports whether the edge leads to park.
func (e Edge) Parks() bool { return e.To == "" }

// Edge returns the node's first edge of that kind and label. An empty label matches any.
func (n *Node) Edge(kind EdgeKind, label string) (Edge, bool) {
	for _, e := range n.Edges {
		if e.Kind == kind && (label == "" || e.Label == label) {
			return e, true
		}
	}
	return Edge{}, false
}

// Outcomes returns the statuses that the node routes on.
func (n *Node) Outcomes() []string {
	var labels []string
	for _, e := range n.Edges {
		if e.Kind == OnOutcome {
			labels = append(labels, e.Label)
		}
	}
	return labels
}
