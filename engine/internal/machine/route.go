package machine

import (
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// closeRouted closes a visit that is routed by a value in its JSON. Where that is
// missing or unknown, the run stays at the node, which opens again with the problem as a fix.
func (m Machine) closeRouted(n *loop.Node, v *Visit, closed *Closed, exit int) ([]Event, error) {
	unusable := func(format string, detail string) ([]Event, error) {
		closed.Outcome, closed.Fixes = Unusable, []string{fmt.Sprintf(format, detail)}
		return []Event{{Closed: closed}}, nil
	}
	if _, handled := n.Edge(loop.OnError, ""); exit != 0 && handled {
		return m.route(n, v, closed, exit)
	} else if exit != 0 {
		return unusable("the last call failed with exit code %s", fmt.Sprint(exit))
	}
	answer, err := m.World.Stdout(v)
	if err != nil {
		return nil, err
	}
	allowed := strings.Join(n.Outcomes(), ", ")
	value, missing := document.Pick(answer, strings.Split(n.Route, "."))
	if missing != nil {
		return unusable("the last answer could not be used: %s", missing.Error())
	}
	e, known := OutcomeEdge(n, value)
	if !known {
		return unusable("in the last answer, %s", fmt.Sprintf("%s was %.80q, which is not one of %s", n.Route, value, allowed))
	}
	closed.Outcome = e.Label
	if e.Parks() {
		return []Event{{Closed: closed}, {Parked: &Park{Cause: ByEdge, Edge: e.Label, Reason: n.ID + " answered " + e.Label}}}, nil
	}
	moves, err := m.follow(n, e, false)
	return append([]Event{{Closed: closed}}, moves...), err
}

// schemaFixes returns the ways in which a visit's answer misses its node's schema. A call that failed has no answer to check.
func (m Machine) schemaFixes(n *loop.Node, v *Visit, exit int) ([]string, error) {
	if n == nil || n.Schema == nil || exit != 0 {
		return nil, nil
	}
	answer, err := m.World.Stdout(v)
	if err != nil {
		return nil, err
	}
	return n.Schema.Fixes(answer)
}
