package engine

import (
	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// Draft is the document of an open dispatch at one moment. Two drafts differ if the file was written between them.
type Draft struct {
	Unwritten string // why it cannot be the dispatch's result, whatever its guard says; empty if it can
	stamp     string
}

// Draft looks at the document of a dispatch. It runs no guard.
func (r *Run) Draft(v *Visit) (Draft, error) {
	stamp, err := r.folder.Stamp(v.Document)
	return Draft{Unwritten: machine.Unwritten(v, stamp), stamp: stamp}, err
}

// AsResult returns a guard's verdict as a dispatch takes it: a status that is none of its outcomes is a problem.
func (v Verdict) AsResult(s Snapshot, dispatch *Visit) Verdict {
	n := s.Loop.Node(dispatch.Node)
	if _, ok := machine.OutcomeEdge(n, v.Status); !ok && len(v.Problems) == 0 {
		v.Problems = []string{machine.NoOutcome(n, dispatch, v.Status)}
	}
	return v
}
