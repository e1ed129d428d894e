package machine

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// edgeSupervisor labels the supervisor's jump, which follows no edge of the loop.
const edgeSupervisor = "supervisor"

// The supervisor's actions.
const (
	ActContinue = "continue"
	ActResume   = "resume"
	ActPause    = "pause"
	ActAbort    = "abort"
	ActPatch    = "patch"
	ActJump     = "jump"
	ActWait     = "wait"
)

// Advice is the supervisor's decision at the end of a consultation.
type Advice struct {
	Trigger string    `json:"trigger"`
	Action  string    `json:"action"`
	Reason  string    `json:"reason,omitempty"`
	To      string    `json:"to,omitempty"` // next_node or retry_node
	Reset   []string  `json:"reset,omitempty"`
	Until   time.Time `json:"until,omitzero"`

	TimedOut bool `json:"timedOut,omitempty"`
}

// Objection returns the reason why the rules do not allow the advice, or "" if they do.
func (m Machine) Objection(a Advice) string {
	for _, id := range a.Reset {
		if n := m.Loop.Node(id); n == nil {
			return fmt.Sprintf("reset_visits names %q, which is not a node", id)
		} else if n.Writes != "" {
			return fmt.Sprintf("%s writes a document, and only a human move resets its counter", id)
		}
	}
	switch {
	case a.To == "":
		return ""
	case m.Loop.Node(a.To) == nil:
		return fmt.Sprintf("there is no node %q", a.To)
	case m.Loop.Node(a.To).Parent != "":
		return fmt.Sprintf("%s is a branch, and runs only as a part of %s", a.To, m.Loop.Node(a.To).Parent)
	case a.To == m.Loop.Finally:
		return a.To + " is the finally node, and runs only when the run has ended"
	case m.jumpSkipsPerson(a.To):
		return fmt.Sprintf("%s cannot be reached without a decision or move that only a person can make", a.To)
	}
	return m.requireViolation(loop.Step{From: m.State.At, Edge: edgeSupervisor, To: a.To})
}

// Advise carries out the supervisor's advice on the pending consultation. Advice that the rules do not allow stops the run.
func (m Machine) Advise(a Advice, now time.Time) ([]Event, error) {
	c := *m.State.Consult
	if objection := m.Objection(a); objection != "" {
		a = Advice{Action: ActAbort, Reason: "its decision was refused: " + objection}
	}
	a.Trigger = c.Trigger
	events := []Event{{Advised: &a}}
	switch {
	case a.TimedOut:
		return append(events, EndSupervisorTimeout.event(a.Reason)), nil
	case a.Action == ActAbort:
		return append(events, EndSupervisorAbort.event(a.Reason)), nil
	case a.Action == ActPause || a.Action == ActContinue && c.Paused:
		c.Paused = true
		again := cmp.Or(a.Until, now.Add(m.Loop.Supervisor.Timeout))
		return append(events, Event{Consulted: &c},
			Event{Waits: &Wait{Until: again, Cause: WaitSupervisor, Reason: "paused by the supervisor, which will look again"}}), nil
	case a.To == "":
		dismissal, err := m.Dismiss()
		return append(events, dismissal...), err
	}
	moves, err := m.follow(m.node(), loop.Edge{Label: edgeSupervisor, To: a.To}, false)
	if a.Action == ActWait {
		// The move into a gate or a stop is completed after the wait.
		moves = slices.DeleteFunc(moves, func(e Event) bool { return e.Moved == nil && e.Parked == nil })
		moves = append(moves, Event{Waits: &Wait{Until: a.Until, Cause: WaitSupervisor, Reason: "then " + a.To}})
	}
	return append(events, moves...), err
}

func (s *State) applyAdvised(a *Advice) {
	s.consults++
	s.Advice = append(s.Advice, *a)
	for _, id := range a.Reset {
		delete(s.counts, id)
	}
	text := "supervisor: " + a.Action
	if a.To != "" {
		text += " → " + a.To
	}
	s.addNotice(Notice{Kind: NoticeSupervisor, Subject: a.Trigger, Value: a.Action, Note: a.Reason, Text: text})
}
