package loop

import (
	"maps"
	"slices"
)

// Sub says how a subloop node runs its children.
type Sub struct {
	Loop     *Loop                // the children's loop; its sources are among the parent's
	With     map[string]*Template // the children's inputs
	Agent    *Template            // replaces the default agent of their loop; may be nil
	Worktree bool
	Merge    *Merge // nil if the children's branches are only kept

	child *childLoop // holds Loop
	steps []*Node    // those that Loop.StepNode returns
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

// childRefs returns the placeholders that are rendered for each child. Only these can read the child's item.
func (s *Sub) childRefs() []*Ref {
	if s == nil {
		return nil
	}
	refs := s.Agent.Refs()
	for _, name := range slices.Sorted(maps.Keys(s.With)) {
		refs = append(refs, s.With[name].Refs()...)
	}
	if s.Merge != nil {
		refs = append(refs, s.Merge.Verify.Refs()...)
	}
	return refs
}

// refs returns the placeholders that a subloop reads besides those of its list.
func (s *Sub) refs() []*Ref {
	if s == nil {
		return nil
	}
	refs := s.childRefs()
	for _, step := range s.steps {
		refs = append(refs, step.Setup.refs()...)
	}
	return refs
}

// nodesAndSteps returns the loop's nodes, each subloop followed by its steps.
func (l *Loop) nodesAndSteps() []*Node {
	nodes := make([]*Node, 0, len(l.Nodes))
	for _, n := range l.Nodes {
		nodes = append(nodes, n)
		if n.Sub != nil {
			nodes = append(nodes, n.Sub.steps...)
		}
	}
	return nodes
}
