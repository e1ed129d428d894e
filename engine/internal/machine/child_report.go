package machine

import (
	"cmp"
	"time"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// ChildSpent records what the run of a child has spent so far. It returns nothing if the journal has that already.
func (m Machine) ChildSpent(number int, usage Usage, busy time.Duration) []Event {
	p := m.State.Child(number).Progress
	if p.Usage == usage && p.Millis == busy.Milliseconds() {
		return nil
	}
	p.Usage, p.Millis = usage, busy.Milliseconds()
	return []Event{{Child: &p}}
}

// ChildLeft records where the run of a child stands once its driver has left it: it has ended for good, or it waits for a person.
// condition says that in words.
func (m Machine) ChildLeft(number int, run *State, condition string) []Event {
	c := m.State.Child(number)
	p := c.Progress
	p.Usage, p.Millis, p.Outputs = run.Usage, run.Busy.Milliseconds(), run.Outputs
	switch {
	case run.Phase() != Ended || run.End.Resumable:
		if c.State != ChildStopping { // That one is still to be ended.
			p.State, p.Reason = ChildWaiting, condition
		}
		return []Event{{Child: &p}}
	case run.End.Status == StatusOK:
		p.State, p.Reason = ChildOK, ""
	case c.State == ChildStopping:
		p.State = ChildCancelled
	case run.End.Status == StatusAborted:
		p.State, p.Reason = ChildCancelled, condition
	default:
		p.State, p.Reason = ChildFailed, condition
	}
	if run.Worktree != nil {
		p.Worktree, p.WorkDir, p.Branch, p.Merge.Base = run.Worktree, run.WorkDir, run.Worktree.Branch, run.Parent.Base
		p.State, p.Next, p.Verdict = ChildQueued, loop.StepKeep, p.State
		if p.Verdict == ChildOK && m.State.Visit(c.Visit).subloop.Merges {
			p.Next, p.Verdict = loop.StepReplay, ""
		}
	}
	return []Event{{Child: &p}}
}

// ChildNotMade records that a child has no run: its start was refused for that reason, or it was cancelled first.
func (m Machine) ChildNotMade(number int, reason string) []Event {
	p := m.State.Child(number).Progress
	if p.State == ChildStopping {
		p.State = ChildCancelled
	} else {
		p.State, p.Reason = ChildFailed, reason
	}
	p.Run = ""
	return []Event{{Child: &p}}
}

// ChildAnswered records that a child which waited for a person can go on.
func (m Machine) ChildAnswered(number int) []Event {
	p := m.State.Child(number).Progress
	p.State, p.Reason = ChildReady, ""
	return []Event{{Child: &p}}
}

// AbandonChildren makes every child final in a run that has ended for good. left has the states of the runs that were
// ended with it, by the number of the child. Their worktrees stay as they are, so no work is lost.
func (m Machine) AbandonChildren(left map[int]*State) []Event {
	var events []Event
	for _, c := range Unfinished(m.State) {
		if c.State.Final() {
			continue
		}
		p := c.Progress
		p.State, p.Reason = ChildCancelled, ""
		if run := left[c.Number]; run != nil {
			p.Usage, p.Millis, p.Worktree = run.Usage, run.Busy.Milliseconds(), run.Worktree
		} else if !c.EndedAt.IsZero() {
			p.State = cmp.Or(c.Verdict, ChildUnmerged)
		}
		if p.Worktree != nil {
			p.Branch, p.Reason = p.Worktree.Branch, "the run ended first; the worktree is "+p.Worktree.Dir
		}
		events = append(events, Event{Child: &p})
	}
	return events
}
