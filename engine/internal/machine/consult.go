package machine

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// The triggers of a consultation, and the reasons of the first.
const (
	TriggerUnhandled = "unhandled_failure"
	TriggerSuspect   = "suspect_visits"

	reasonHalt    = "routed_to_halt"
	reasonDeadEnd = "dead_end"
	reasonCap     = "max_visits"
)

// Consult is a matter that waits for the supervisor.
type Consult struct {
	Trigger string `json:"trigger"`
	Reason  string `json:"reason,omitempty"`
	Node    string `json:"node"`             // the node that failed or is suspect
	Failed  bool   `json:"failed,omitempty"` // at a dead end: its exit code was not zero
	Paused  bool   `json:"paused,omitempty"` // the supervisor has paused the run over it
}

// watching reports whether the supervisor is consulted on unhandled failures. It too is held to the budget.
func (m Machine) watching() bool {
	return m.Loop.Supervisor != nil && m.Loop.Supervisor.OnUnhandledFailure && m.overBudget() == ""
}

func (m Machine) halts(n *loop.Node) bool {
	return m.watching() && slices.Contains(m.Loop.Supervisor.HaltNodes, n.ID)
}

// trigger returns the matter to raise before the current node opens, or nil.
func (m Machine) trigger(n *loop.Node) *Consult {
	s := m.State
	if m.Loop.Supervisor == nil || s.consulted || m.overBudget() != "" {
		return nil
	}
	last := s.History[len(s.History)-1]
	routed := !last.Human && last.From != "" && last.Edge != edgeSupervisor
	_, handled := n.Edge(loop.OnCap, "")
	switch suspect := m.Loop.Supervisor.SuspectVisits; {
	case m.halts(n) && routed:
		return &Consult{Trigger: TriggerUnhandled, Reason: reasonHalt, Node: last.From}
	case m.capped(n) && !handled && m.watching():
		return &Consult{Trigger: TriggerUnhandled, Reason: reasonCap, Node: n.ID}
	case n.MaxVisits > 0 && !m.capped(n) && suspect > 0 && s.counts[n.ID] == suspect:
		return &Consult{Trigger: TriggerSuspect, Node: n.ID}
	}
	return nil
}

// deadEnd returns the matter to raise when no edge takes a result, or nil. A
// node that has no edge for a result and succeeds is simply the last one.
func (m Machine) deadEnd(n *loop.Node, exit int) *Consult {
	routes := slices.ContainsFunc(n.Edges, func(e loop.Edge) bool { return e.Kind < loop.OnError })
	if !m.watching() || n.Terminal || exit == 0 && !routes {
		return nil
	}
	return &Consult{Trigger: TriggerUnhandled, Reason: reasonDeadEnd, Node: n.ID, Failed: exit != 0}
}

// Dismiss lets the run do what it would have done with no supervisor. It returns nothing if no matter waits.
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
