package machine

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tasklist"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// SubloopPlan holds the items and the settings of a subloop's visit. They do not change while it is open.
type SubloopPlan struct {
	Tasks  []tasklist.Task `json:"tasks"`            // a subloop without a list has one, which is empty
	Listed bool            `json:"listed,omitempty"` // the subloop has a list
	File   string          `json:"file,omitempty"`   // the task list, if the items come from one

	Max      int  `json:"max"`
	FailFast bool `json:"failFast,omitempty"`
	Enough   int  `json:"enough,omitempty"`
	Worktree bool `json:"worktree,omitempty"`
	Merges   bool `json:"merges,omitempty"`
	Pick     bool `json:"pick,omitempty"`
	// SharesCheckout says that the children commit in the parent's checkout, so one that waits for a person keeps its slot.
	SharesCheckout bool `json:"sharesCheckout,omitempty"`
}

// PlanOf returns the plan of a subloop's visit.
func PlanOf(v *Visit) SubloopPlan { return *v.subloop }

func (m Machine) planSubloop(n *loop.Node) (*SubloopPlan, error) {
	sub := n.Sub
	plan := &SubloopPlan{
		Tasks: []tasklist.Task{{}}, Listed: n.HasList(), Max: n.Max, FailFast: n.FailFast, Enough: n.Enough,
		Worktree: sub.Worktree, Merges: sub.Merge != nil, Pick: sub.Merge != nil && sub.Merge.Pick, SharesCheckout: !sub.Worktree && sub.Loop.Commits(),
	}
	if !plan.Listed {
		return plan, nil
	}
	listed, err := m.list(n)
	if err != nil {
		return nil, err
	}
	plan.File, plan.Tasks = listed.File, listed.tasks()
	return plan, nil
}

// tally counts the children of a visit by their states.
type tally struct {
	pending, running, waiting, ready, stopping, queued, merging, offered, ok, bad int
}

// with returns the tally with n more children in that state.
func (t tally) with(state ChildState, n int) tally {
	switch state {
	case ChildPending:
		t.pending += n
	case ChildRunning:
		t.running += n
	case ChildWaiting:
		t.waiting += n
	case ChildReady:
		t.ready += n
	case ChildStopping:
		t.stopping += n
	case ChildQueued:
		t.queued += n
	case ChildMerging:
		t.merging += n
	case ChildOffered:
		t.offered += n
	case ChildOK:
		t.ok += n
	case ChildFailed, ChildUnmerged, ChildSkipped, ChildCancelled:
		t.bad += n
	}
	return t
}

// childrenNeeded returns how many children must end ok for the subloop to exit 0.
func (v *Visit) childrenNeeded() int {
	if v.subloop.Pick {
		return 1
	}
	return cmp.Or(v.subloop.Enough, v.Items)
}

// hasEnough reports whether as many children have ended ok as enough or pick asks for.
func (v *Visit) hasEnough() bool {
	return (v.subloop.Pick || v.subloop.Enough > 0) && v.tally.ok >= v.childrenNeeded()
}

// whyCancel says why the children that have not ended are to be cancelled, or is empty if they go on.
func (v *Visit) whyCancel() string {
	switch {
	case v.hasEnough() && v.subloop.Pick:
		return "another was picked"
	case v.hasEnough():
		return "enough others succeeded"
	case v.subloop.FailFast && v.tally.bad > 0 && v.Items-v.tally.bad < v.childrenNeeded():
		return "another failed"
	}
	return ""
}

// Width returns how many calls the open subloop may have under way at once, or 1 if none is open.
func Width(s *State) int {
	v := s.OpenSubloop()
	if v == nil {
		return 1
	}
	return max(min(v.subloop.Max+min(v.tally.merging, 1), v.Items-v.tally.ok-v.tally.bad), 1)
}

// Unfinished returns the children of the open subloop from the first that is not final. Some later ones may be final.
func Unfinished(s *State) []*Child {
	v := s.OpenSubloop()
	if v == nil {
		return nil
	}
	return s.ChildrenOf(v)[v.finalBefore:]
}

// subloopPhase returns the phase of a run whose subloop is open.
func (s *State) subloopPhase(v *Visit) Phase {
	t := v.tally
	switch {
	case t.ok+t.bad == v.Items, s.nextProgress(v) != nil, s.stepIsDue(v):
		return Ready
	case t.running+t.stopping > 0 || len(s.open) > 1:
		return Running
	case s.holdsChildren:
		return Paused
	case t.waiting > 0:
		return AtChildren
	}
	return Picking
}

// nextProgress returns the next change to a child that needs nothing from outside, or nil.
func (s *State) nextProgress(v *Visit) *Progress {
	if reason := v.whyCancel(); reason != "" {
		if p := s.nextCancellation(v, reason); p != nil {
			return p
		}
	}
	if s.holdsChildren {
		return nil
	}
	if p := s.nextInQueue(v); p != nil {
		return p
	}
	return s.nextToStart(v)
}

func (s *State) nextCancellation(v *Visit, reason string) *Progress {
	for _, c := range s.ChildrenOf(v)[v.finalBefore:] {
		p := c.Progress
		p.Reason = reason
		switch {
		case c.State == ChildPending:
			p.State = ChildCancelled
		case c.State == ChildRunning || c.State == ChildWaiting || c.State == ChildReady:
			p.State = ChildStopping
		case c.State == ChildOffered && v.hasEnough():
			p.State, p.Next, p.Verdict = ChildQueued, loop.StepKeep, ChildUnmerged
		case c.State == ChildQueued && c.Next != loop.StepKeep && v.hasEnough():
			p.Next, p.Verdict = loop.StepKeep, ChildCancelled
		default:
			continue
		}
		return &p
	}
	return nil
}

// nextToStart returns the progress of a child that takes a free slot or is skipped, or nil. One that has begun comes first.
func (s *State) nextToStart(v *Visit) *Progress {
	t, open := v.tally, s.ChildrenOf(v)[v.finalBefore:]
	if t.running+t.stopping >= v.subloop.Max || t.pending+t.ready == 0 {
		return nil
	}
	if t.ready > 0 {
		p := open[slices.IndexFunc(open, func(c *Child) bool { return c.State == ChildReady })].Progress
		p.State = ChildRunning
		return &p
	}
	if v.subloop.SharesCheckout && t.waiting > 0 {
		return nil
	}
	stage := s.openStage(open)
	for _, c := range open {
		if c.Item.Task.Stage > stage {
			break
		}
		if c.State != ChildPending {
			continue
		}
		p := c.Progress
		// Only one child is ever picked, so a task cannot build on one that is offered.
		lost := func(need *Child) bool {
			return need.State.Final() && need.State != ChildOK || need.State == ChildOffered
		}
		if failed := s.findNeed(c, lost); failed != nil {
			p.State, p.Reason = ChildSkipped, fmt.Sprintf("it needs %s, which is %s", failed.Item.Task.ID, failed.State)
			return &p
		}
		if s.findNeed(c, func(need *Child) bool { return need.State != ChildOK }) == nil {
			p.State, p.Run = ChildRunning, ChildID(s, c.Number)
			return &p
		}
	}
	return nil
}

// openStage returns the last stage whose tasks may start: that of the first child which has not ended.
// Children that are offered for a pick have ended, as far as stages go.
func (s *State) openStage(open []*Child) int {
	i := slices.IndexFunc(open, func(c *Child) bool { return !c.State.Final() && c.State != ChildOffered })
	return open[max(i, 0)].Item.Task.Stage
}

func (s *State) findNeed(c *Child, match func(*Child) bool) *Child {
	for _, number := range c.needs {
		if need := s.Child(number); match(need) {
			return need
		}
	}
	return nil
}

// advanceSubloop makes the next move of an open subloop: it changes a child, opens a step of the merge queue, or closes.
func (m Machine) advanceSubloop(v *Visit) ([]Event, error) {
	if p := m.State.nextProgress(v); p != nil {
		return []Event{{Child: p}}, nil
	}
	if m.State.stepIsDue(v) {
		return m.openStep(v)
	}
	exit := 0
	if v.tally.ok < v.childrenNeeded() && v.Items > 0 {
		exit = 1
	}
	return m.route(m.node(), v, &Closed{Visit: v.Index, Call: &Call{Exit: exit}}, exit)
}

// SubloopJSON returns the JSON of a subloop's visit: the outputs of its child or, with a list, the result of each item.
func SubloopJSON(s *State, v *Visit) (string, error) {
	type result struct {
		Item    string            `json:"item"`
		Run     string            `json:"run"`
		Status  ChildState        `json:"status"`
		Outputs map[string]string `json:"outputs"`
		Branch  string            `json:"branch"`
	}
	results := []result{}
	for _, c := range s.ChildrenOf(v) {
		outputs := map[string]string{}
		maps.Copy(outputs, c.Outputs)
		results = append(results, result{c.Item.Text, c.Run, c.State, outputs, c.Branch})
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	var err error
	if v.subloop.Listed {
		err = encoder.Encode(results)
	} else {
		err = encoder.Encode(results[0].Outputs)
	}
	return text.String(), err
}
