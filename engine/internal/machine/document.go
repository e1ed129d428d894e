package machine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// closeDocument closes a dispatch. A document that is not accepted leaves the
// run at its node, which then opens again with the problems as fixes.
func (m Machine) closeDocument(n *loop.Node, v *Visit, closed *Closed, call Call) ([]Event, error) {
	events := []Event{{Closed: closed}}
	e, err := m.judgeDocument(n, v, closed, call)
	if err != nil || len(closed.Fixes) > 0 && m.Loop.Rules.QuestionsNeedOutcome {
		return events, err
	}
	asked, err := m.newQuestions()
	events = append(events, asked...)
	if err != nil || len(closed.Fixes) > 0 {
		return events, err
	}
	closed.Outcome = e.Label
	sendBack := func(fixes ...string) ([]Event, error) {
		closed.Fixes = fixes
		if !m.Loop.Rules.RefusedMoveKeepsStatus {
			closed.Outcome = Refused
		}
		return events, nil
	}
	pending := len(m.State.Pending()) + len(asked)
	if e.Ask && pending == 0 {
		return sendBack(NoQuestion(m.Loop, v, e))
	}
	if e.Parks() {
		reason := fmt.Sprintf("%s reported %s in %s", n.ID, e.Label, v.Document)
		return append(events, Event{Parked: &Park{Cause: ByEdge, Edge: e.Label, Reason: reason}}), nil
	}
	if park, err := m.freezePark(); park != nil || err != nil {
		return append(events, Event{Parked: park}), err
	}
	to := m.Loop.Node(e.To)
	problems, err := m.assuming(asked).entryProblems(to, false, pending)
	var failure *Refusal
	switch {
	case errors.As(err, &failure) && m.Loop.Rules.FailedEntryCheckIsFix:
		return sendBack(strings.Split(failure.Error(), "\n")...)
	case err != nil:
		return nil, err
	case len(problems) > 0:
		return sendBack(problems...)
	}
	events = append(events, Event{Moved: &Moved{From: n.ID, To: to.ID, Edge: e.Label}})
	return append(events, m.openUnlessHaltNode(to, false, pending)...), nil
}

// judgeDocument returns the edge for the document's status. If the document is not accepted, it puts the problems into closed
// instead.
func (m Machine) judgeDocument(n *loop.Node, v *Visit, closed *Closed, call Call) (loop.Edge, error) {
	reject := func(outcome string, fixes ...string) (loop.Edge, error) {
		closed.Outcome, closed.Fixes = outcome, fixes
		return loop.Edge{}, nil
	}
	stamp, err := m.World.Stamp(v.Document)
	if err != nil {
		return loop.Edge{}, err
	}
	closed.Hash, err = m.World.Keep(v.Document)
	if err != nil {
		return loop.Edge{}, err
	}
	switch {
	case call.TimedOut:
		return reject(Unusable, "the last call ran out of time before it finished")
	case call.Exit != 0:
		return reject(Unusable, fmt.Sprintf("the last call failed with exit code %d", call.Exit))
	case Unwritten(v, stamp) != "":
		return reject(Unusable, Unwritten(v, stamp))
	}
	status, problems, err := m.World.Guard(m.Loop.Artifact(n.Writes), v.Document, GuardResult)
	if err != nil {
		return loop.Edge{}, err
	}
	if len(problems) > 0 {
		return reject(Refused, problems...)
	}
	if strings.TrimSpace(status) == "" {
		return reject(Unusable, fmt.Sprintf("%s § status: the guard found none; it is one of %s", v.Document, strings.Join(n.Outcomes(), ", ")))
	}
	if e, ok := OutcomeEdge(n, status); ok {
		return e, nil
	}
	return reject(Unusable, NoOutcome(n, v, status))
}

// Unwritten returns the reason why a document with that stamp does not count as written during the visit, or "" if it does.
func Unwritten(v *Visit, stamp string) string {
	switch stamp {
	case "":
		return v.Document + " § document: the file does not exist; write it"
	case v.stamp:
		return v.Document + " § document: the file was not written since the dispatch opened; write it again"
	}
	return ""
}

// NoOutcome returns the fix that an agent is given for a status that has no edge.
func NoOutcome(n *loop.Node, v *Visit, status string) string {
	return fmt.Sprintf("%s § status: %q is not one of %s", v.Document, status, strings.Join(n.Outcomes(), ", "))
}

// NoQuestion returns the fix that an agent is given when its status asks a question but it wrote no question file.
func NoQuestion(l *loop.Loop, v *Visit, e loop.Edge) string {
	return fmt.Sprintf("%s § status: %q needs a new question, in a file named like %s", v.Document, e.Label, l.Questions.File)
}

// OutcomeEdge returns the edge of a status, in quotes or not.
// Letter case matters only between outcomes that differ in nothing else.
func OutcomeEdge(n *loop.Node, status string) (loop.Edge, bool) {
	status = document.BareStatus(status)
	outcomes := n.Outcomes()
	i := slices.Index(outcomes, status)
	if i < 0 {
		i = slices.IndexFunc(outcomes, func(o string) bool { return strings.EqualFold(o, status) })
	}
	if i < 0 {
		return loop.Edge{}, false
	}
	return n.Edge(loop.OnOutcome, outcomes[i])
}

func (m Machine) newQuestions() ([]Event, error) {
	if m.Loop.Questions == nil {
		return nil, nil
	}
	found, err := m.World.Questions()
	if err != nil {
		return nil, err
	}
	var events []Event
	for _, q := range found {
		if slices.ContainsFunc(m.State.Questions, func(known Question) bool { return known.ID == q.ID }) {
			continue
		}
		q.Hash, err = m.World.Keep(q.File)
		if err != nil {
			return nil, err
		}
		events = append(events, Event{Asked: &q})
	}
	return events, nil
}
