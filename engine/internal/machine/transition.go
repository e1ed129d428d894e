package machine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// The labels of the human moves that are not written in the loop.
const (
	EdgeResume  = "resume"  // from park into the node that the run parked from
	EdgeRejudge = "rejudge" // into the gate whose freeze is broken
)

// Transition makes one of the human moves that Moves lists.
func (m Machine) Transition(to, note string) ([]Event, error) {
	if m.State.End != nil && !m.movable() {
		return nil, Refuse("no move can be made: " + m.describeRun())
	} else if !m.movable() {
		return nil, Refuse(fmt.Sprintf("%s is still open; a human move has to wait for its result", m.State.At))
	}
	edges, err := m.humanEdges()
	if err != nil {
		return nil, err
	}
	var problems []string
	i := slices.IndexFunc(edges, func(e loop.Edge) bool { return e.To == to })
	if i < 0 {
		problems = append(problems, m.explainUndeclared(to, edges))
	}
	if strings.TrimSpace(note) == "" {
		problems = append(problems, "a human move needs a note that says why")
	}
	if len(problems) > 0 {
		return nil, &Refusal{Reasons: problems}
	}
	return m.humanMove(m.Loop.Node(to), edges[i].Label, note, nil)
}

// movable reports whether a person can move the run: it is parked or no call or dispatch is
// open, and the run has not ended, unless by a cap, which a human move resets.
func (m Machine) movable() bool {
	if end := m.State.End; end != nil {
		return end.Status == StatusMaxVisits && end.Resumable
	}
	phase := m.State.Phase()
	return phase == Parked || phase != Running && phase != External && phase != Consulting && m.State.openContainer() == nil
}

func (m Machine) explainUndeclared(to string, edges []loop.Edge) string {
	var targets []string
	for _, e := range edges {
		targets = append(targets, e.To)
	}
	cure := "it has none from there"
	switch {
	case len(targets) > 0:
		cure = "the moves from there lead to " + strings.Join(targets, ", ")
	case m.State.Phase() == AtGate:
		cure = "a gate is left by a decision"
	}
	return fmt.Sprintf("the loop declares no human move from %q to %q; %s", m.State.At, to, cure)
}

// humanEdges returns the transitions that a person may make from where the run stands.
func (m Machine) humanEdges() ([]loop.Edge, error) {
	var edges []loop.Edge
	add := func(e loop.Edge) {
		if !e.Parks() && !slices.ContainsFunc(edges, func(o loop.Edge) bool { return o.To == e.To }) {
			edges = append(edges, e)
		}
	}
	if m.State.Park != nil {
		add(loop.Edge{Label: EdgeResume, To: m.State.At})
	}
	if slices.ContainsFunc(Unfinished(m.State), func(c *Child) bool { return c.Run != "" && !c.State.Final() }) {
		return edges, nil // To leave the subloop would abandon these children and their worktrees.
	}
	for _, e := range m.node().Edges {
		if e.Kind == loop.OnHuman {
			add(e)
		}
	}
	broken, err := m.Broken()
	if err != nil {
		return nil, err
	}
	for _, file := range broken {
		gate := m.State.Freezes[file].Gate
		drops := func(e loop.Edge) bool { return m.gateDroppedBy(m.Loop.Node(e.To)) == gate }
		if gate != "" && m.Loop.Node(gate) != nil && !slices.ContainsFunc(edges, drops) &&
			m.requireViolation(loop.Step{From: m.State.At, Edge: EdgeRejudge, To: gate}) == "" {
			add(loop.Edge{Label: EdgeRejudge, To: gate})
		}
	}
	return edges, nil
}

// humanMove takes a run along an edge that is known to be allowed. The decision is nil unless the edge is a gate's.
func (m Machine) humanMove(to *loop.Node, label, note string, decision *Decided) ([]Event, error) {
	var gateEvents []Event
	var dropped []string
	if gate := m.gateDroppedBy(to); gate != "" {
		gateEvents, dropped = append(gateEvents, Event{Dropped: gate}), append(dropped, gate)
	}
	if decision != nil { // It comes after the drop, which is of an earlier decision.
		gateEvents = append(gateEvents, Event{Decided: decision})
		if !decision.KeepsFreeze {
			dropped = append(dropped, decision.Gate)
		}
	}
	events, problems, err := m.humanFreezeCheck(dropped...)
	if err == nil && len(problems) == 0 {
		problems, err = m.assuming(slices.Concat(events, gateEvents)).entryProblems(to, true, len(m.State.Pending()))
	}
	if err != nil {
		return nil, err
	}
	if len(problems) > 0 {
		return nil, &Refusal{Reasons: problems}
	}
	// A run that parked in the middle of a visit resumes that visit, so that no finished branch is paid for again.
	if label != EdgeResume || to.Kind.Traits().Holds {
		for _, index := range slices.Backward(m.State.open) { // Branches close before their parallel.
			events = append(events, Event{Closed: &Closed{Visit: index, Outcome: label}})
		}
	}
	moved := Event{Moved: &Moved{From: m.State.At, To: to.ID, Edge: label, Human: true, Note: note}}
	return slices.Concat(events, gateEvents, []Event{moved}, m.openGateOrStop(to, false, len(m.State.Pending()))), nil
}
