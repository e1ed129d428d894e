package machine

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// The triggers of a consultation, and the reasons for TriggerUnhandled.
const (
	TriggerUnhandled = "unhandled_failure"
	TriggerSuspect   = "suspect_visits"

	reasonHalt    = "routed_to_halt"
	reasonDeadEnd = "dead_end"
	reasonCap     = "max_visits"
)

// Consult describes a problem on which the supervisor is to be consulted.
type Consult struct {
	Trigger string `json:"trigger"`
	Reason  string `json:"reason,omitempty"`
	Node    string `json:"node"`             // the node that failed or is suspect
	Failed  bool   `json:"failed,omitempty"` // at a dead end: its exit code was not zero
	Paused  bool   `json:"paused,omitempty"` // the supervisor has paused the run over it
}

// supervisesFailures reports whether the supervisor is consulted on unhandled failures. It is not once a budget is used up.
func (m Machine) supervisesFailures() bool {
	return m.Loop.Supervisor != nil && m.Loop.Supervisor.OnUnhandledFailure && m.overBudget() == ""
}

func (m Machine) isHaltNode(n *loop.Node) bool {
	return m.supervisesFailures() && slices.Contains(m.Loop.Supervisor.HaltNodes, n.ID)
}

// consultBefore returns the consultation that is needed before the current node opens, or nil.
func (m Machine) consultBefore(n *loop.Node) *Consult {
	s := m.State
	if m.Loop.Supervisor == nil || s.consulted || m.overBudget() != "" {
		return nil
	}
	last := s.History[len(s.History)-1]
	routed := !last.Human && last.From != "" && last.Edge != edgeSupervisor
	_, handled := n.Edge(loop.OnCap, "")
	switch suspect := m.Loop.Supervisor.SuspectVisits; {
	case m.isHaltNode(n) && routed:
		return &Consult{Trigger: TriggerUnhandled, Reason: reasonHalt, Node: last.From}
	case m.atCap(n) && !handled && m.supervisesFailures():
		return &Consult{Trigger: TriggerUnhandled, Reason: reasonCap, Node: n.ID}
	case n.MaxVisits > 0 && !m.atCap(n) && suspect > 0 && s.counts[n.ID] == suspect:
		return &Consult{Trigger: TriggerSuspect, Node: n.ID}
	}
	return nil
}

// consultAtDeadEnd returns the consultation that is needed when no edge matches a result, or nil. A node that succeeds and has
// no conditional edge is simply the last one.
func (m Machine) consultAtDeadEnd(n *loop.Node, exit int) *Consult {
	routes := slices.ContainsFunc(n.Edges, func(e loop.Edge) bool { return e.Kind < loop.OnError })
	if !m.supervisesFailures() || n.Terminal || exit == 0 && !routes {
		return nil
	}
	return &Consult{Trigger: TriggerUnhandled, Reason: reasonDeadEnd, Node: n.ID, Failed: exit != 0}
}

// Dismiss closes the pending consultation, and lets the run do what it would have done with no supervisor. It returns nothing
// if none is pending.
func (m Machine) Dismiss() ([]Event, error) {
	c := m.State.Consult
	if c == nil {
		return nil, nil
	}
	events := []Event{{Dismissed: true}}
	if c.Reason != reasonDeadEnd {
		return events, nil
	}
	end, err := m.finishWithoutEdge(c.Failed)
	return append(events, end), err
}

// OutOfCalls ends a run whose supervisor may not be consulted again, and otherwise returns nothing.
func (m Machine) OutOfCalls() []Event {
	if most := m.Loop.Supervisor.MaxCalls; m.State.consults >= most {
		reason := fmt.Sprintf("the supervisor is needed again at %s, and max_calls is %d", m.State.Consult.Node, most)
		return []Event{EndSupervisorMaxCalls.event(reason)}
	}
	return nil
}
