package viewer

import (
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// focus returns the index of the visit that best explains where the run stands, or zero if there are no visits.
// That is the work under way, or else the latest work, since a gate or a stop has nothing to read.
func focus(s engine.Snapshot) int {
	for _, v := range slices.Backward(s.Open()) {
		if isWork(v) && s.Park == nil {
			return v.Index
		}
	}
	wentWrong := s.Condition().Tone == engine.ToneBad
	for _, v := range slices.Backward(s.Visits) {
		if !isWork(v) || cancelled(s, v) || wentWrong && v.Node == s.Loop.Finally {
			continue
		}
		if v.Parent == 0 {
			return v.Index
		}
		if parent := s.Visit(v.Parent); parent.Kind == loop.Subloop {
			return parent.Index
		}
		return failedBranchOr(s, v).Index
	}
	return len(s.Visits)
}

func isWork(v *engine.Visit) bool { return launches(v) || v.External || v.Kind == loop.Subloop }

// failedBranchOr returns the first branch that failed in the same visit of a parallel, or else the given branch.
func failedBranchOr(s engine.Snapshot, branch *engine.Visit) *engine.Visit {
	for _, v := range s.Visits[branch.Parent:] {
		if v.Parent == branch.Parent && v.Failed() {
			return v
		}
	}
	return branch
}
