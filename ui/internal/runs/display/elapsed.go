package display

import (
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Elapsed returns how long a visit's calls took, or have taken so far. It leaves out waits, and the time during which
// the run was stopped.
func Elapsed(snap engine.Snapshot, v *engine.Visit) time.Duration {
	if v.Kind == loop.Parallel {
		return parallelElapsed(snap, v)
	}
	return v.Busy + callUnderWay(snap, v)
}

// callUnderWay returns how long the visit's present call has run, or 0 if it is making none.
func callUnderWay(snap engine.Snapshot, v *engine.Visit) time.Duration {
	if !v.Launched() || !v.EndedAt.IsZero() || v.Wait != nil || !snap.Driven || snap.End != nil && !isFinally(snap, v) || snap.Phase().Waits() {
		return 0
	}
	// A visit stays open for a moment after its last call has been added to Busy, and that call must not count twice.
	return max(min(time.Since(v.CallStartedAt), time.Since(v.StartedAt)-v.Busy), 0)
}

// parallelElapsed returns the time that a parallel's branches take side by side, with at most its max at once.
func parallelElapsed(snap engine.Snapshot, parallel *engine.Visit) time.Duration {
	var lanes []time.Duration
	limit := nodeOf(snap, parallel).Max
	for _, branch := range snap.Visits[parallel.Index:] {
		if branch.Parent != parallel.Index {
			break
		}
		if limit == 0 || len(lanes) < limit {
			lanes = append(lanes, Elapsed(snap, branch))
		} else {
			lanes[slices.Index(lanes, slices.Min(lanes))] += Elapsed(snap, branch)
		}
	}
	return slices.Max(append(lanes, 0))
}

// Busy returns the time in a run's calls, with those under way.
func Busy(snap engine.Snapshot) time.Duration {
	busy := snap.Busy
	for _, v := range snap.Open() {
		busy += callUnderWay(snap, v)
	}
	return busy
}
