package engine

import (
	"context"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// Draft is what has been written for the open dispatch at one moment.
// Two drafts differ if its document was written, or a question added, between them.
type Draft struct {
	Unwritten string // why the document cannot be the result, whatever its guard says; empty if it can

	stamp     string
	questions int // that are new or pending
}

// Draft looks at the files of the dispatch that is open in s. It runs no guard.
func (r *Run) Draft(ctx context.Context, s Snapshot) (Draft, error) {
	if s.Dispatch() == nil {
		return Draft{}, machine.Refuse("no dispatch is open")
	}
	world := r.machine(ctx, s).World
	stamp, err := world.Stamp(s.Dispatch().Document)
	d := Draft{Unwritten: machine.Unwritten(s.Dispatch(), stamp), stamp: stamp, questions: len(s.Pending())}
	if err != nil || s.Loop.Questions == nil {
		return d, err
	}
	found, err := world.Questions()
	for _, q := range found {
		if !slices.ContainsFunc(s.Questions, func(known machine.Question) bool { return known.ID == q.ID }) {
			d.questions++
		}
	}
	return d, err
}

// Weigh adds to a guard's verdict the problems that the open dispatch would find: a status that is not one of the node's
// outcomes, or a status that asks although no question was written.
func (d Draft) Weigh(s Snapshot, verdict Verdict) Verdict {
	v := s.Dispatch()
	n := s.Loop.Node(v.Node)
	switch e, ok := machine.OutcomeEdge(n, verdict.Status); {
	case len(verdict.Problems) > 0:
	case !ok:
		verdict.Problems = []string{machine.NoOutcome(n, v, verdict.Status)}
	case e.Ask && d.questions == 0:
		verdict.Problems = []string{machine.NoQuestion(s.Loop, v, e)}
	}
	return verdict
}
