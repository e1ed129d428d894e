package machine

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Adopt lets the run go on with another version of its loop.
func (m Machine) Adopt(next *loop.Loop, source Source) ([]Event, error) {
	if end := m.State.End; end != nil && !end.Resumable && next.Name == m.State.LoopName {
		return nil, Refuse("nothing can be adopted: " + m.describeRun())
	}
	if problems := m.adoptionProblems(next); len(problems) > 0 {
		return nil, &Refusal{Reasons: problems}
	}
	return []Event{{Adopted: &source}}, nil
}

// identityProblems returns the reasons why the run cannot belong to the loop next at all: its name, the run's node or a
// required input does not match.
func (m Machine) identityProblems(next *loop.Loop) []string {
	s := m.State
	if next.Name != s.LoopName {
		return []string{fmt.Sprintf("the run is of the loop %q, and this one is %q; name the file that the run started with", s.LoopName, next.Name)}
	}
	if n := next.Node(s.At); n == nil || n.Parent != "" {
		return []string{fmt.Sprintf("the run is at %q, which the loop no longer has; put that node back", s.At)}
	} else if n.ID == next.Finally {
		return []string{fmt.Sprintf("the run is at %q, which is now the finally node; give that one another id", s.At)}
	}
	var problems []string
	for _, in := range next.Inputs {
		if in.Required && in.Default == "" && s.Inputs[in.Name] == "" {
			problems = append(problems, fmt.Sprintf("the loop now needs the input %q, which the run does not have; make it optional", in.Name))
		}
	}
	return problems
}

// wouldSkipGate reports whether the run's current node can be reached with its decisions in this machine's loop, but not in the
// other's. Both are checked, because an approval that led to the node may have been dropped since.
func (m Machine) wouldSkipGate(other Machine) bool {
	return m.reachable(m.allowedByDecisions, "")[m.State.At] && !other.reachable(other.allowedByDecisions, "")[m.State.At]
}

// adoptionProblems returns the reasons why the run cannot go on with the loop next from where it stands.
func (m Machine) adoptionProblems(next *loop.Loop) []string {
	s, now := m.State, Machine{Loop: next, State: m.State}
	problems := m.identityProblems(next)
	if problems != nil {
		return problems
	}
	for _, v := range s.Open() {
		if !now.canClose(v, m.Loop) {
			problems = append(problems, fmt.Sprintf("%s is open, and is no longer the same kind of node; change it back until the run has left it", v.Node))
		}
	}
	if m.wouldSkipGate(now) {
		problems = append(problems, fmt.Sprintf(
			"in the edited loop, %q cannot be reached with the approvals that this run has, so a gate would be passed; start a new run", s.At))
	}
	if violation := now.requireViolation(); violation != "" {
		problems = append(problems, "from where the run stands, "+violation+"; start a new run")
	}
	return problems
}

// canClose reports whether a visit that opened in the old loop can be closed in this one.
func (m Machine) canClose(v *Visit, old *loop.Loop) bool {
	n := m.Loop.Node(v.Node)
	if n == nil || n.Kind != v.Kind || n.Writes != old.Node(v.Node).Writes || !slices.Equal(n.Branches, old.Node(v.Node).Branches) {
		return false
	}
	if plan := v.subloop; plan != nil {
		return plan.Worktree == n.Sub.Worktree && plan.Merges == (n.Sub.Merge != nil)
	}
	if _, rests := n.Edge(loop.OnHuman, ""); n.Kind == loop.Stop {
		return rests || len(m.State.Pending()) > 0 // The last answer closes a stop that has no moves.
	}
	return n.Kind != loop.Prompt || m.Loop.Agents[n.Agent].External == v.External
}
