package machine

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Adopt lets the run go on with another version of its loop.
func (m Machine) Adopt(next *loop.Loop, source Source) ([]Event, error) {
	if end := m.State.End; end != nil && !end.Resumable && next.Name == m.State.LoopName {
		return nil, Refuse("nothing can be adopted: " + m.standing())
	}
	if problems := m.misfits(next); len(problems) > 0 {
		return nil, &Refusal{Reasons: problems}
	}
	return []Event{{Adopted: &source}}, nil
}

// strangers returns why the run is not one of the other loop at all.
func (m Machine) strangers(next *loop.Loop) []string {
	s := m.State
	if next.Name != s.LoopName {
		return []string{fmt.Sprintf("the run is of the loop %q, and this one is %q; name the file that the run started with", s.LoopName, next.Name)}
	}
	if n := next.Node(s.At); n == nil || n.Parent != "" {
		return []string{fmt.Sprintf("the run is at %q, which the loop no longer has; put that node back", s.At)}
	}
	var problems []string
	for _, in := range next.Inputs {
		if in.Required && in.Default == "" && s.Inputs[in.Name] == "" {
			problems = append(problems, fmt.Sprintf("the loop now needs the input %q, which the run does not have; make it optional", in.Name))
		}
	}
	return problems
}

// passesGate reports whether the run could not have come to where it stands in the other machine. It
// can stand where only an approval that was dropped since could lead, so the two are compared.
func (m Machine) passesGate(other Machine) bool {
	return m.reachable(m.byHistory, "")[m.State.At] && !other.reachable(other.byHistory, "")[m.State.At]
}

// misfits returns why the run, as it stands, could not go on with the other loop.
func (m Machine) misfits(next *loop.Loop) []string {
	s, now := m.State, Machine{Loop: next, State: m.State}
	problems := m.strangers(next)
	if problems != nil {
		return problems
	}
	for _, v := range s.Open() {
		if !now.canClose(v, m.Loop) {
			problems = append(problems, fmt.Sprintf("%s is open, and is no longer the same kind of node; change it back until the run has left it", v.Node))
		}
	}
	if m.passesGate(now) {
		problems = append(problems, fmt.Sprintf(
			"in the edited loop, %q cannot be reached with the approvals that this run has, so a gate would be passed; start a new run", s.At))
	}
	if breach := now.breach(); breach != "" {
		problems = append(problems, "from where the run stands, "+breach+"; start a new run")
	}
	return problems
}

// canClose reports whether a visit that opened in the old loop can be closed in this one.
func (m Machine) canClose(v *Visit, old *loop.Loop) bool {
	n := m.Loop.Node(v.Node)
	if n == nil || n.Kind != v.Kind || n.Writes != old.Node(v.Node).Writes || !slices.Equal(n.Branches, old.Node(v.Node).Branches) {
		return false
	}
	if _, rests := n.Edge(loop.OnHuman, ""); n.Kind == loop.Stop {
		return rests
	}
	return n.Kind != loop.Prompt || m.Loop.Agents[n.Agent].External == v.External
}
