package machine

import (
	"fmt"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// follow takes an edge from a node that has no document to redo. Where the
// target cannot be entered, the run parks from the target, so that resuming
// repeats no finished work.
func (m Machine) follow(from *loop.Node, e loop.Edge, unhandled bool) ([]Event, error) {
	to := m.Loop.Node(e.To)
	events := []Event{{Moved: &Moved{From: from.ID, To: to.ID, Edge: e.Label}}}
	if park, err := m.freezePark(); park != nil || err != nil {
		return append(events, Event{Parked: park}), err
	}
	problems, err := m.entryProblems(to, false, len(m.State.Pending()))
	if err != nil {
		return nil, err
	}
	if len(problems) > 0 {
		return append(events, Event{Parked: &Park{Cause: ByCheck, Reason: to.ID + " refused entry", Fixes: problems}}), nil
	}
	return append(events, m.openUnlessHaltNode(to, unhandled, len(m.State.Pending()))...), nil
}

// entryProblems returns the reasons why a node cannot be entered now.
func (m Machine) entryProblems(to *loop.Node, human bool, pending int) ([]string, error) {
	if to.Kind == loop.Gate {
		if pending > 0 {
			return []string{fmt.Sprintf("the gate %s cannot be entered while a question is pending", to.ID)}, nil
		}
		if problems, err := m.guardFrozen(to, GuardEnter); err != nil || len(problems) > 0 {
			return problems, err
		}
	}
	if to.OnEnter == nil {
		return nil, nil
	}
	return m.World.Enter(to, m.State.At, human)
}

// guardFrozen runs the guards of the artifacts that a gate freezes, and checks that their files exist.
func (m Machine) guardFrozen(gate *loop.Node, event GuardEvent) ([]string, error) {
	var all []string
	for _, name := range gate.Freezes {
		a := m.Loop.Artifact(name)
		_, problems, err := m.World.Guard(a, a.File, event)
		if err != nil {
			return nil, err
		}
		stamp, err := m.World.Stamp(a.File)
		if err != nil {
			return nil, err
		}
		if stamp == "" && len(problems) == 0 {
			problems = []string{fmt.Sprintf("%s § document: the gate %s needs this file, and it does not exist", a.File, gate.ID)}
		}
		all = append(all, problems...)
	}
	return all, nil
}

// openUnlessHaltNode is like openGateOrStop, but leaves a halt node to Advance, which consults the supervisor first.
func (m Machine) openUnlessHaltNode(n *loop.Node, unhandled bool, pending int) []Event {
	if m.isHaltNode(n) {
		return nil
	}
	return m.openGateOrStop(n, unhandled, pending)
}

// openGateOrStop returns the events that follow at once when a gate or a stop is entered: its visit opens, and a stop with no
// human moves ends the run. It returns nothing for other nodes. While questions are pending, Advance opens the visit after
// the answers, unless the loop's rules open a stop at once; the last answer then ends the run.
func (m Machine) openGateOrStop(n *loop.Node, unhandled bool, pending int) []Event {
	opensAtOnce := n.Kind == loop.Stop && m.Loop.Rules.StopOpensWithQuestions
	if !n.Kind.Traits().Holds || pending > 0 && !opensAtOnce {
		return nil
	}
	events := []Event{{Opened: &Opened{Node: n.ID, Kind: n.Kind, List: n.List}}}
	if pending > 0 {
		return events
	}
	return append(events, m.endAtStop(n, len(m.State.Visits)+1, unhandled)...)
}

// endAtStop closes the visit with that index and ends the run, if the node is a stop with no human moves.
func (m Machine) endAtStop(n *loop.Node, visit int, unhandled bool) []Event {
	if _, rests := n.Edge(loop.OnHuman, ""); rests || n.Kind != loop.Stop {
		return nil
	}
	end := m.finish(unhandled)
	if n.Failed {
		end = EndFailedStop.event("the run came to the stop " + n.ID)
	} else if n.Incomplete {
		end = EndWithFailures.event("the run came to the stop " + n.ID)
	}
	return []Event{{Closed: &Closed{Visit: visit}}, end}
}
