package machine

import (
	"fmt"
	"slices"
)

// exitCancelled is the exit code of a branch that fail_fast or enough ended. A shell reports the same for a process that got TERM.
const exitCancelled = 143

// advanceParallel opens the next branch of a parallel or, when all have ended, closes it.
func (m Machine) advanceParallel(v *Visit) ([]Event, error) {
	id := v.fan.next()
	if id == "" {
		return m.closeParallel(v)
	}
	skipped := slices.Contains(v.fan.Skipped, id)
	// While other branches are open, the driver holds this one's call back, and parks once they have ended.
	if park := m.ParkIfOverBudget(); park != nil && len(m.State.open) == 1 && !v.fan.settled() && !skipped {
		return park, nil
	}
	opened, err := m.newOpened(m.Loop.Node(id), "")
	opened.Parent, opened.List = v.Index, m.node().List
	events, index := []Event{{Opened: opened}}, len(m.State.Visits)+1
	// Even a branch that never starts has its visit, so that no placeholder reads an earlier round's.
	if skipped {
		events = append(events, Event{Closed: &Closed{Visit: index, Outcome: Skipped}})
	} else if v.fan.settled() {
		events = append(events, m.Cancel(index)...)
	}
	return events, err
}

func (m Machine) closeParallel(v *Visit) ([]Event, error) {
	exit := v.fan.result()
	events, err := m.route(m.node(), v, &Closed{Visit: v.Index, Call: &Call{Exit: exit}}, exit)
	if len(v.fan.Branches)-len(v.fan.Skipped) < v.fan.Enough && err == nil {
		note := fmt.Sprintf("%s needs %d of its branches to succeed, but skipped %d of %d", v.Node, v.fan.Enough, len(v.fan.Skipped), len(v.fan.Branches))
		events = slices.Insert(events, 0, Event{Noted: note})
	}
	return events, err
}

// MustCancel reports whether an open visit is a branch that fail_fast or enough must end, because its parallel's result is known.
func (m Machine) MustCancel(v *Visit) bool {
	return v.Parent > 0 && v.Child == 0 && m.State.End == nil && m.State.Visit(v.Parent).fan.settled()
}

// Cancel closes a branch for which MustCancel is true. Its process, if it had one, must have ended.
func (m Machine) Cancel(index int) []Event {
	return []Event{{Closed: &Closed{Visit: index, Outcome: Cancelled, Call: &Call{Exit: exitCancelled}}}}
}

// updateParent records in a parallel's visit that one of its branches has opened or closed.
func (s *State) updateParent(branch *Visit) error {
	if branch.Parent == 0 || branch.Child > 0 {
		return nil
	}
	parent, err := s.mutableVisit(branch.Parent)
	switch {
	case err != nil:
	case branch.EndedAt.IsZero():
		parent.fan.countOpened()
	case branch.Outcome == Skipped: // It has no output, and that of an earlier round must not be read in its place.
		node := s.nodes[branch.Node]
		node.closed = 0
		s.nodes[branch.Node] = node
	default:
		parent.fan.countClosed(branch)
	}
	return err
}

// openContainer returns the open visit of an each, a parallel or a subloop, or nil.
func (s *State) openContainer() *Visit {
	if len(s.open) > 0 {
		if v := s.Visit(s.open[0]); v.Kind.Traits().Container {
			return v
		}
	}
	return nil
}
