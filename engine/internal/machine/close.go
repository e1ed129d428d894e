package machine

import (
	"fmt"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Close ends an open visit and makes the move that follows. The call is nil
// where there is none to record: for an external dispatch, and for a visit
// whose finished call is in the journal already.
func (m Machine) Close(index int, call *Call) ([]Event, error) {
	v := m.State.Visit(index)
	if v == nil || !v.EndedAt.IsZero() || m.State.End != nil || !v.Launched() && !v.External {
		return nil, Refuse(fmt.Sprintf("visit %d is not waiting for a result: %s", index, m.describeRun()))
	}
	closed := &Closed{Visit: index, Call: call}
	var result Call
	if call != nil {
		result = *call
	} else if v.Exit != nil {
		result = Call{Exit: *v.Exit, TimedOut: v.TimedOut, Unchanged: v.Unchanged, Merge: v.merge}
	}
	n := m.Loop.Node(v.Node)
	fixes, err := m.schemaFixes(n, v, result.Exit)
	if err != nil {
		return nil, err
	}
	switch {
	case len(fixes) > 0: // The run stays at the node, which opens again with the fixes.
		closed.Outcome, closed.Fixes = Unusable, fixes
		return []Event{{Closed: closed}}, nil
	case v.Child > 0:
		return m.closeStep(n, v, closed, result), nil
	case v.Parent > 0:
		return []Event{{Closed: closed}}, nil
	case result.Unchanged:
		return m.closeUnchanged(n, v, closed)
	case n.Writes != "":
		return m.closeDocument(n, v, closed, result)
	case n.Route != "":
		return m.closeRouted(n, v, closed, result.Exit)
	}
	return m.route(n, v, closed, result.Exit)
}

// route closes a visit that is routed by its exit code and output.
func (m Machine) route(n *loop.Node, v *Visit, closed *Closed, exit int) ([]Event, error) {
	events := []Event{{Closed: closed}}
	e, found, err := m.matchEdge(n, v, exit)
	if err != nil {
		return nil, err
	}
	closed.Outcome = e.Label
	if c := m.consultAtDeadEnd(n, exit); c != nil && !found {
		return append(events, Event{Consulted: c}), nil
	}
	closed.Unhandled = exit != 0 && (!found || e.Kind == loop.OnNext)
	switch {
	case !found:
		end, err := m.finishWithoutEdge(closed.Unhandled)
		return append(events, end), err
	case e.Parks():
		reason := fmt.Sprintf("%s exited %d, and its edge %s leads to park", n.ID, exit, e.Label)
		return append(events, Event{Parked: &Park{Cause: ByEdge, Edge: e.Label, Reason: reason}}), nil
	}
	moves, err := m.follow(n, e, closed.Unhandled)
	return append(events, moves...), err
}

// matchEdge returns the first edge whose condition the call's result meets.
func (m Machine) matchEdge(n *loop.Node, v *Visit, exit int) (loop.Edge, bool, error) {
	for _, e := range n.Edges {
		var takes bool
		switch e.Kind {
		case loop.OnExitZero:
			takes = exit == 0
		case loop.OnExitNonZero, loop.OnError:
			takes = exit != 0
		case loop.OnDefault, loop.OnNext:
			takes = true
		case loop.OnStdout, loop.OnStderr:
			var err error
			takes, err = m.World.Matches(v, e)
			if err != nil {
				return loop.Edge{}, false, err
			}
		case loop.OnOutcome, loop.OnDecision, loop.OnItem, loop.OnDone, loop.OnCap, loop.OnHuman, loop.OnUnchanged, loop.OnThen, loop.OnElse:
			// These edges do not depend on a call's exit code or output.
		}
		if takes {
			return e, true, nil
		}
	}
	return loop.Edge{}, false, nil
}
