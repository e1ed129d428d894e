package machine_test

import (
	"cmp"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// checkClosed holds the end of an if or a parallel against its conditions. The fake world takes a condition's text for its value.
func (w *walk) checkClosed(s *machine.State, c *machine.Closed) {
	v := s.Visit(c.Visit)
	switch n := w.Loop.Node(v.Node); {
	case n.Kind == loop.If && c.Outcome != map[string]string{"true": "then", "false": "else"}[n.Test.Text]:
		w.t.Errorf("the test %s of %s gave %s", n.Test.Text, n.ID, c.Outcome)
	case n.Kind == loop.Parallel && c.Call != nil:
		w.checkRound(s, n, v, c.Call.Exit)
	}
}

// checkRound checks the visits of a parallel's branches, and its exit code.
func (w *walk) checkRound(s *machine.State, n *loop.Node, round *machine.Visit, exit int) {
	var succeeded, failed, skipped, cancelled int
	for _, id := range n.Branches {
		last, when := s.Latest(id), w.Loop.Node(id).When
		switch {
		case last.Parent != round.Index || last.EndedAt.IsZero():
			w.t.Errorf("%s ended before its branch %s", n.ID, id)
		case (last.Outcome == machine.Skipped) != (when != nil && when.Text == "false"):
			w.t.Errorf("%s has the outcome %q against its when", id, last.Outcome)
		case last.Outcome == machine.Skipped:
			skipped++
			if last.Calls > 0 || s.Finished(id) != nil {
				w.t.Errorf("the skipped %s has a call or an output", id)
			}
		case last.Outcome == machine.Cancelled:
			cancelled++
		case last.Failed():
			failed++
		default:
			succeeded++
		}
		visits := 0
		for _, v := range s.Visits[round.Index:] {
			if v.Node == id {
				visits++
			}
		}
		w.seen["reopened"] += visits - 1
		if visits > 3 || last.Outcome == machine.Unusable && visits < 3 {
			w.t.Errorf("%s ended as %q after %d visits", id, last.Outcome, visits)
		}
	}
	w.seen["skipped"] += skipped
	needed := cmp.Or(n.Enough, len(n.Branches)-skipped)
	if (exit == 0) != (succeeded >= needed) {
		w.t.Errorf("%s exited %d with %d of %d successes", n.ID, exit, succeeded, needed)
	}
	if cancelled > 0 && exit != 0 && (!n.FailFast || succeeded+cancelled >= needed) {
		w.t.Errorf("%s cancelled branches with which it could have succeeded", n.ID)
	}
	if exit == 0 && failed+cancelled > 0 {
		w.seen["enough"]++
	} else if exit != 0 && failed == 0 {
		w.seen["too-few"]++
	}
}
