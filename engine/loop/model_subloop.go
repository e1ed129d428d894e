package loop

import "io/fs"

// Sub says how a subloop node runs its children.
type Sub struct {
	Loop     *Loop                // the children's loop; its sources are among the parent's
	With     map[string]*Template // the children's inputs
	Agent    *Template            // replaces the default agent of their loop; may be nil
	Worktree bool
	Merge    *Merge // nil if the children's branches are only kept
}

// Merge says how the work of children comes onto their parent's branch.
type Merge struct {
	Verify  *Template // a command that must pass on the combined tree; may be nil
	Resolve string    // the agent that mends a conflict or a failed Verify; may be empty
	Pick    bool      // a person picks the one child that is merged
}

// MergeStep is one of the things that a subloop does with the worktree of a child that has ended.
type MergeStep string

// The steps.
const (
	StepReplay  MergeStep = "replay"  // puts the child's commits on top of the parent's HEAD
	StepVerify  MergeStep = "verify"  // runs Merge.Verify
	StepResolve MergeStep = "resolve" // calls Merge.Resolve
	StepLand    MergeStep = "land"    // fast-forwards the parent's branch, and removes the child's worktree and branch
	StepKeep    MergeStep = "keep"    // commits what is left on the child's branch, and removes its worktree
)

// StepNode returns the node whose visits carry out a step of a subloop, or nil if the subloop has no such step.
// Loop.Node finds it by its id, which is the subloop's with a dot and the step, but it is not among Loop.Nodes.
func (l *Loop) StepNode(subloop string, step MergeStep) *Node {
	return l.nodes[subloop+"."+string(step)]
}

// HasList reports whether the node works through items or tasks.
func (n *Node) HasList() bool {
	return n.Kind == Each || n.Kind == Subloop && (n.Items != nil || n.Text != nil || n.Tasks != nil)
}

// defaultAgent is the key of Options.Bindings that replaces defaults.agent. No agent can have this name.
const defaultAgent = "defaults.agent"

// WithDefaultAgent compiles the loop again from its sources, with another agent in place of defaults.agent.
func (l *Loop) WithDefaultAgent(name string) (*Loop, []Diagnostic) {
	read := func(path string) ([]byte, error) {
		if data, ok := l.Sources[path]; ok {
			return data, nil
		}
		return nil, fs.ErrNotExist
	}
	return Parse(l.Path, l.Sources[l.Path], Options{ReadFile: read, Bindings: map[string]string{defaultAgent: name}})
}
