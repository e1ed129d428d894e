package machine

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// maxResolves is how often the resolve agent is called for one child.
const maxResolves = 2

// MergeState is what the git steps of the merge queue have found out about a child. Each step is given
// the state that the one before it returned, so a step that is cut off can start again from there.
type MergeState struct {
	// The child's work is the commits after Base up to Tip. Tip is empty before the first replay.
	Base string `json:"base,omitempty"`
	Tip  string `json:"tip,omitempty"`

	// The child's branch keeps its work as it was before any replay: the commits after Start up to Work.
	Start    string `json:"start,omitempty"`
	Work     string `json:"work,omitempty"`
	Unticked string `json:"unticked,omitempty"` // Tip without the tick of the item's task
	Ticked   bool   `json:"ticked,omitempty"`   // Tip has that tick

	Conflicts []string `json:"conflicts,omitempty"` // the files that a replay has left in conflict
	Unchanged bool     `json:"unchanged,omitempty"` // the child has no work, so it has no branch after the step keep
	Moved     bool     `json:"moved,omitempty"`     // the parent's HEAD has moved since the replay, so nothing was landed
	Problem   string   `json:"problem,omitempty"`   // why the step failed, in a sentence
}

// nextInQueue returns the progress of the child that comes to the head of the merge queue, or nil.
func (s *State) nextInQueue(v *Visit) *Progress {
	if v.tally.queued == 0 || v.tally.merging > 0 {
		return nil
	}
	var first *Child
	for _, c := range s.ChildrenOf(v)[v.finalBefore:] {
		if c.State == ChildQueued && (first == nil || c.EndedAt.Before(first.EndedAt)) {
			first = c
		}
	}
	p := first.Progress
	p.State = ChildMerging
	return &p
}

// stepIsDue reports whether the child at the head of the merge queue waits for the visit of its next step.
func (s *State) stepIsDue(v *Visit) bool {
	return v.tally.merging > 0 && len(s.open) == 1 && !s.holdsChildren
}

func (m Machine) openStep(v *Visit) ([]Event, error) {
	open := Unfinished(m.State)
	c := open[slices.IndexFunc(open, func(c *Child) bool { return c.State == ChildMerging })]
	n := m.Loop.StepNode(v.Node, c.Next)
	if n == nil { // The run has adopted a loop without this verify or resolve.
		p := c.Progress
		p.Next = loop.StepReplay
		return []Event{{Child: &p}}, nil
	}
	opened, err := m.newOpened(n, "")
	opened.Parent, opened.Child = v.Index, c.Number
	return []Event{{Opened: opened}}, err
}

// closeStep closes the visit of a step of the merge queue, and says what becomes of its child.
func (m Machine) closeStep(n *loop.Node, v *Visit, closed *Closed, result Call) []Event {
	p, failed := m.State.Child(v.Child).Progress, result.Exit != 0
	if result.Merge != nil {
		p.Merge = *result.Merge
	}
	problem := fmt.Sprintf("%s exited %d", v.Node, result.Exit)
	if result.Merge != nil {
		problem = cmp.Or(result.Merge.Problem, problem)
	}
	var after []Event
	switch n.Step {
	case loop.StepReplay:
		p.Mended = false
		switch {
		case len(p.Merge.Conflicts) > 0:
			m.resolveOrKeep(n.Parent, &p, "it conflicts in "+strings.Join(p.Merge.Conflicts, ", "))
		case failed:
			p.keep(ChildUnmerged, problem)
		case p.Merge.Unchanged && m.State.Visit(v.Parent).subloop.Pick:
			p.keep(ChildFailed, "it changed nothing")
		case p.Merge.Unchanged:
			p.keep(ChildOK, "it changed nothing")
		case m.Loop.StepNode(n.Parent, loop.StepVerify) != nil:
			p.Next = loop.StepVerify
		default:
			m.landOrOffer(v, &p)
		}
	case loop.StepVerify:
		if failed {
			m.resolveOrKeep(n.Parent, &p, fmt.Sprintf("verify exited %d", result.Exit))
		} else {
			m.landOrOffer(v, &p)
		}
	case loop.StepResolve:
		p.Next, p.Mended, p.Resolves = loop.StepReplay, true, p.Resolves+1
	case loop.StepLand:
		switch {
		case failed:
			after = m.ParkForWorkspace(fmt.Sprintf("%s cannot be merged: %s", p.Run, problem))
		case p.Merge.Moved:
			p.Next = loop.StepReplay
		default:
			p.State, p.Branch, p.Reason = ChildOK, "", ""
		}
	case loop.StepKeep:
		p.State = p.Verdict
		if failed {
			after = []Event{{Warned: fmt.Sprintf("the worktree of %s is left in %s: %s", p.Run, p.Worktree.Dir, problem)}}
		} else if p.Merge.Unchanged {
			p.Branch = ""
		}
	}
	return append([]Event{{Closed: closed}, {Child: &p}}, after...)
}

func (p *Progress) keep(verdict ChildState, reason string) {
	p.Next, p.Verdict, p.Reason = loop.StepKeep, verdict, reason
}

func (m Machine) resolveOrKeep(subloop string, p *Progress, reason string) {
	if m.Loop.StepNode(subloop, loop.StepResolve) == nil || p.Resolves >= maxResolves {
		p.keep(ChildUnmerged, reason)
		return
	}
	p.Next, p.Reason = loop.StepResolve, reason
}

func (m Machine) landOrOffer(step *Visit, p *Progress) {
	p.Next, p.Reason = loop.StepLand, ""
	if m.State.Visit(step.Parent).subloop.Pick && !p.Picked {
		p.State = ChildOffered
	}
}

// Pick takes the child of the item with that index, from 1, into the merge queue. With zero, none is merged.
// If the picked one cannot be merged, the others are offered again.
func (m Machine) Pick(index int) ([]Event, error) {
	if m.State.Phase() != Picking {
		return nil, Refuse("there is nothing to pick: " + m.describeRun())
	}
	var events []Event
	var offered []string
	for _, c := range Unfinished(m.State) {
		p := c.Progress
		switch {
		case c.State != ChildOffered:
			continue
		case index == 0:
			p.keep(ChildUnmerged, "none was picked")
		case index == c.Item.Index:
			p.Picked = true
		default:
			offered = append(offered, strconv.Itoa(c.Item.Index))
			continue
		}
		p.State = ChildQueued
		events = append(events, Event{Child: &p})
	}
	if events == nil {
		return nil, Refuse(fmt.Sprintf("item %d is not offered; pick one of %s", index, strings.Join(offered, ", ")))
	}
	return events, nil
}
