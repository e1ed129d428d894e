package machine

import (
	"fmt"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// NextVisit returns the visit that a node would have if it opened now, for the names in its condition.
func NextVisit(s *State, n *loop.Node) *Visit {
	return Clone(s).applyOpened(&Opened{Node: n.ID, Kind: loop.If, List: n.List}, s.UpdatedAt)
}

// visitIf opens and closes the visit of an if, and follows the edge that its test chooses. A test that cannot be evaluated
// fails the move, so the run stays before the visit.
func (m Machine) visitIf(n *loop.Node, opened *Opened) ([]Event, error) {
	holds, err := m.World.Holds(n, n.Test)
	if err != nil {
		return nil, fmt.Errorf("the test of %s cannot be decided: %w", n.ID, err)
	}
	e, _ := n.Edge(loop.OnElse, "")
	if holds {
		e, _ = n.Edge(loop.OnThen, "")
	}
	events := []Event{{Opened: opened}, {Closed: &Closed{Visit: len(m.State.Visits) + 1, Outcome: e.Label}}}
	if e.Parks() {
		return append(events, Event{Parked: &Park{Cause: ByEdge, Edge: e.Label, Reason: fmt.Sprintf("the edge %s of %s leads to park", e.Label, n.ID)}}), nil
	}
	after := m.assuming(events)
	after.State = Clone(m.State)
	if err := Apply(after.State, m.State.UpdatedAt, events); err != nil {
		return nil, err
	}
	moves, err := after.follow(n, e, false)
	return append(events, moves...), err
}

// skippedBranches returns the branches of a parallel whose when does not hold. All are decided before any branch runs,
// so that the result does not depend on which ends first.
func (m Machine) skippedBranches(n *loop.Node) ([]string, error) {
	var skipped []string
	for _, id := range n.Branches {
		branch := m.Loop.Node(id)
		if branch.When == nil {
			continue
		}
		if holds, err := m.World.Holds(branch, branch.When); err != nil {
			return nil, fmt.Errorf("the when of %s cannot be decided: %w", id, err)
		} else if !holds {
			skipped = append(skipped, id)
		}
	}
	return skipped, nil
}
