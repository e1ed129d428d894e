package report

import (
	"cmp"
	"fmt"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/status"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// ReadChild returns the state of the child run with that id.
type ReadChild func(id string) (*machine.State, error)

// Describe returns all that the journals of a run and its children say about it. The caller adds what needs files or git.
func Describe(s *machine.State, c status.Condition, read ReadChild, now time.Time) Run {
	r := Run{
		ID: s.ID, Loop: s.LoopName, Input: s.Input, Condition: c, StartedAt: s.StartedAt, Visits: len(s.Visits), Outputs: s.Outputs,
		Spend: ownSpend(s), Seconds: max(lastMoment(s, c, now).Sub(s.StartedAt), 0).Seconds(), Steps: steps(s),
		Done: []Item{}, GivenUp: []Item{}, Unfinished: []Item{}, Work: Work{Files: []File{}}, Next: []status.Choice{},
	}
	if s.Fork != nil {
		r.ForkOf = s.Fork.From
	}
	tree := treeReader{run: &r, read: read, seen: map[string]bool{s.ID: true}}
	tree.add(s, "")
	r.Denied, r.Warnings = countNotes(tree.denied), countNotes(tree.warnings)
	return r
}

func ownSpend(s *machine.State) Spend {
	usage, busy := s.Usage, s.Busy
	if s.Fork != nil {
		for _, v := range s.Visits[:min(s.Fork.Visit-1, len(s.Visits))] {
			usage, busy = machine.Since(v.Usage, usage), busy-v.Busy
			for _, c := range s.ChildrenOf(v) {
				busy -= c.Busy()
			}
		}
		if usage.CostUSD < 1e-9 { // Subtracting the parts from their sum can leave a rounding error.
			usage.CostUSD = 0
		}
	}
	return Spend{
		CostUSD: usage.CostUSD, CostUnknown: usage.CostUnknown, Tokens: usage.Tokens(), TokensIncomplete: usage.Incomplete,
		CallSeconds: max(busy, 0).Seconds(),
	}
}

// noteOpenCalls marks the figures as too low if the run has a call whose end is not recorded.
func (s *Spend) noteOpenCalls(state *machine.State) {
	if state.Phase() != machine.Running {
		return
	}
	for _, v := range state.Open() {
		if !v.Launched() || v.Wait != nil || machine.AwaitsClose(v) {
			continue
		}
		s.TimeIncomplete = true
		if v.Agent != "" {
			s.CostUnknown, s.TokensIncomplete = true, true
		}
	}
}

func lastMoment(s *machine.State, c status.Condition, now time.Time) time.Time {
	if c.Tone == status.Working {
		return now
	}
	return s.UpdatedAt
}

// steps sums up the visits by node, in the order of their first visits. The steps of the merge queue are left out.
func steps(s *machine.State) []Step {
	all, index := []Step{}, map[string]int{}
	for _, v := range s.Visits {
		if v.Child > 0 || !v.Kind.Traits().Launches && v.Kind != loop.Gate {
			continue
		}
		if _, known := index[v.Node]; !known {
			index[v.Node] = len(all)
			all = append(all, Step{Node: v.Node})
		}
		step := &all[index[v.Node]]
		step.Visits++
		step.Last = howItWent(v)
		if v.Failed() {
			step.Failures++
		}
	}
	return all
}

func howItWent(v *machine.Visit) string {
	switch {
	case v.EndedAt.IsZero() && v.Kind == loop.Gate:
		return "not decided"
	case v.EndedAt.IsZero():
		return "not finished"
	case v.TimedOut:
		return "timed out"
	case v.Failed() && v.Exit != nil && *v.Exit != 0:
		return fmt.Sprintf("exit %d", *v.Exit)
	case v.Kind == loop.Gate, v.Dispatch > 0, v.Exit == nil, v.Outcome == machine.Cancelled:
		return cmp.Or(v.Outcome, "ended")
	case v.Failed():
		return "failed"
	}
	return "ok"
}

// countNotes returns each text once, in the order in which they first came.
func countNotes(texts []string) []Note {
	notes, index := []Note{}, map[string]int{}
	for _, text := range texts {
		if _, known := index[text]; !known {
			index[text] = len(notes)
			notes = append(notes, Note{Text: text})
		}
		notes[index[text]].Count++
	}
	return notes
}
