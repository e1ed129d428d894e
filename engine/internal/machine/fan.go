package machine

import (
	"cmp"
	"slices"
)

// Skipped is the outcome of a branch whose when did not hold.
const Skipped = "skipped"

// branchVisits is how often a branch opens in one round if its answers miss its schema.
const branchVisits = 3

// Fan lists the branches of a parallel's visit, and tracks their progress.
// Clones of a state share its slices, so they are replaced and never changed.
type Fan struct {
	Branches []string `json:"branches"`
	Max      int      `json:"max,omitempty"`
	FailFast bool     `json:"failFast,omitempty"`
	Enough   int      `json:"enough,omitempty"`  // how many must succeed; zero for all that are not skipped
	Skipped  []string `json:"skipped,omitempty"` // the branches whose when did not hold

	begun     int      // how many branches have opened
	missed    []string // a branch for each answer that missed its schema
	again     []string // the branches that wait to open again
	succeeded int
	failed    int
	exit      int // the exit code of the first branch that failed
}

// needed returns how many branches must succeed.
func (f Fan) needed() int { return cmp.Or(f.Enough, len(f.Branches)-len(f.Skipped)) }

// settled reports whether the remaining branches are to be cancelled: enough have succeeded or, with fail_fast, too few still can.
func (f Fan) settled() bool {
	return f.Enough > 0 && f.succeeded >= f.Enough || f.FailFast && len(f.Branches)-len(f.Skipped)-f.failed < f.needed()
}

// result returns the exit code of a parallel whose branches have all ended.
func (f Fan) result() int {
	if f.succeeded >= f.needed() {
		return 0
	}
	return cmp.Or(f.exit, 1)
}

// next returns the branch that opens next, or "" if none is left.
func (f Fan) next() string {
	switch {
	case len(f.again) > 0:
		return f.again[0]
	case f.begun < len(f.Branches):
		return f.Branches[f.begun]
	}
	return ""
}

// hasMove reports whether the machine can open a branch or close the parallel, given how many branches are open.
func (f Fan) hasMove(open int) bool {
	return open == 0 || f.next() != "" && (f.Max == 0 || open < f.Max || f.settled())
}

// countOpened notes that the next branch has opened.
func (f *Fan) countOpened() {
	if len(f.again) > 0 {
		f.again = f.again[1:]
	} else {
		f.begun++
	}
}

// countClosed notes how a branch that was not skipped has ended. One whose last answer missed its schema gets the exit code 1.
func (f *Fan) countClosed(branch *Visit) {
	if branch.Outcome == Unusable {
		f.missed = append(slices.Clip(f.missed), branch.Node)
		if own := slices.DeleteFunc(slices.Clone(f.missed), func(id string) bool { return id != branch.Node }); len(own) < branchVisits {
			f.again = append(slices.Clip(f.again), branch.Node)
			return
		}
		branch.Exit = new(1)
	}
	switch {
	case branch.Outcome == Cancelled:
	case branch.Exit == nil || *branch.Exit == 0:
		f.succeeded++
	default:
		f.failed, f.exit = f.failed+1, cmp.Or(f.exit, *branch.Exit)
	}
}
