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
	problems, err := m.admit(to, false, len(m.State.Pending()))
	if err != nil {
		return nil, err
	}
	if len(problems) > 0 {
		return append(events, Event{Parked: &Park{Cause: ByCheck, Reason: to.ID + " refused entry", Fixes: problems}}), nil
	}
	return append(events, m.arrive(to, unhandled, len(m.State.Pending()))...), nil
}

// admit returns what stands against entering a node.
func (m Machine) admit(to *loop.Node, human bool, pending int) ([]string, error) {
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

// guardFrozen runs the guards of the artifacts that a gate freezes, then needs their files.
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

// arrive is settle, but leaves a halt node for Advance, which asks the supervisor first.
func (m Machine) arrive(n *loop.Node, unhandled bool, pending int) []Event {
	if m.halts(n) {
		return nil
	}
	return m.settle(n, unhandled, pending)
}

// settle returns what follows at once on entering a node: a gate or a stop
// begins its visit, and a stop that no person can leave ends the run. While
// questions are pending that waits, and Advance does it after the answers.
func (m Machine) settle(n *loop.Node, unhandled bool, pending int) []Event {
	if !n.Kind.Traits().Holds || pending > 0 {
		return nil
	}
	events := []Event{{Opened: &Opened{Node: n.ID, Kind: n.Kind, List: n.List}}}
	if _, rests := n.Edge(loop.OnHuman, ""); rests || n.Kind == loop.Gate {
		return events
	}
	end := m.finish(unhandled)
	if n.Failed {
		end = EndFailedStop.event("the run came to the stop " + n.ID)
	}
	return append(events, Event{Closed: &Closed{Visit: len(m.State.Visits) + 1}}, end)
}
