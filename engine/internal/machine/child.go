package machine

import (
	"fmt"
	"time"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Parent says of which run a run is a child.
type Parent struct {
	Run    string `json:"run"`
	Root   string `json:"root"`   // the run at the top of the tree
	Node   string `json:"node"`   // the subloop
	Number int    `json:"number"` // among the parent's children
	Item   *Item  `json:"item,omitempty"`
	Base   string `json:"base,omitempty"` // the commit at which its worktree began
	// Ticks says that the child's commit node ticks the item's task. It is false where the parent's merge does that.
	Ticks bool `json:"ticks,omitempty"`
}

// Root returns the id of the run at the top of the tree that this run is in, which may be its own.
func (s *State) Root() string {
	if s.Parent != nil {
		return s.Parent.Root
	}
	return s.ID
}

// ChildState is where one item of a subloop stands.
type ChildState string

// The states of a child. The last five are final.
const (
	ChildPending   ChildState = "pending"
	ChildRunning   ChildState = "running"
	ChildWaiting   ChildState = "waiting"  // for a person
	ChildReady     ChildState = "ready"    // it has its answer, and waits for a slot
	ChildStopping  ChildState = "stopping" // fail_fast or enough is ending it
	ChildQueued    ChildState = "queued"   // its run has ended, and its worktree waits for the merge queue
	ChildMerging   ChildState = "merging"  // it is at the head of that queue
	ChildOffered   ChildState = "offered"  // it is ready to be merged if a person picks it
	ChildOK        ChildState = "ok"
	ChildFailed    ChildState = "failed"
	ChildUnmerged  ChildState = "unmerged"
	ChildSkipped   ChildState = "skipped"
	ChildCancelled ChildState = "cancelled"
)

// Final reports whether nothing more happens to a child in this state.
func (c ChildState) Final() bool {
	return c == ChildOK || c == ChildFailed || c == ChildUnmerged || c == ChildSkipped || c == ChildCancelled
}

// Child is one item of a subloop, as its parent knows it.
type Child struct {
	Progress
	Visit     int  // the subloop's
	Item      Item // a subloop without a list has one, with no text
	StartedAt time.Time
	EndedAt   time.Time // of its run

	needs []int // the numbers of the children that it waits for
}

// Progress is the part of a Child that changes. An event holds all of it.
type Progress struct {
	Number  int               `json:"number"` // among all of the run's children, from 1
	State   ChildState        `json:"state"`
	Run     string            `json:"run,omitempty"` // the id of its run; it is journaled before the run is made
	Reason  string            `json:"reason,omitempty"`
	Outputs map[string]string `json:"outputs,omitempty"`
	Usage   Usage             `json:"usage,omitzero"`   // of its whole tree
	Millis  int64             `json:"ms,omitempty"`     // the time in the calls of that tree
	Branch  string            `json:"branch,omitempty"` // empty once it is merged, or if it holds no work

	// The other fields are set for a child with a worktree, once its run has ended.
	Worktree *Worktree      `json:"worktree,omitempty"`
	WorkDir  string         `json:"workDir,omitempty"`
	Next     loop.MergeStep `json:"next,omitempty"`
	Verdict  ChildState     `json:"verdict,omitempty"` // its state after the step keep
	Merge    MergeState     `json:"merge,omitzero"`
	Resolves int            `json:"resolves,omitempty"` // how often the resolve agent has been called
	Mended   bool           `json:"mended,omitempty"`   // that agent has worked since the last replay
	Picked   bool           `json:"picked,omitempty"`
}

// Busy returns the time in the calls of the child's tree.
func (p Progress) Busy() time.Duration { return time.Duration(p.Millis) * time.Millisecond }

// Child returns the child with that number, or nil.
func (s *State) Child(number int) *Child {
	if number < 1 || number > len(s.Children) {
		return nil
	}
	return s.Children[number-1]
}

// ChildrenOf returns the children of a subloop's visit, in the order of their items.
func (s *State) ChildrenOf(v *Visit) []*Child {
	if v == nil || v.Kind != loop.Subloop {
		return nil
	}
	return s.Children[v.childrenFrom : v.childrenFrom+v.Items]
}

// OpenSubloop returns the open visit of a subloop, or nil.
func (s *State) OpenSubloop() *Visit {
	if v := s.openContainer(); v != nil && v.Kind == loop.Subloop {
		return v
	}
	return nil
}

// addChildren makes a child for each item of a subloop whose visit opens.
func (s *State) addChildren(v *Visit, plan *SubloopPlan) {
	v.subloop, v.childrenFrom, v.Items = plan, len(s.Children), len(plan.Tasks)
	numbers := map[string]int{}
	for i, t := range plan.Tasks {
		numbers[t.ID] = v.childrenFrom + i + 1
	}
	for i, t := range plan.Tasks {
		c := &Child{Progress: Progress{Number: len(s.Children) + 1, State: ChildPending}, Visit: v.Index, Item: newItem(v.Node, plan.File, plan.Tasks, i)}
		for _, id := range t.Needs {
			if number := numbers[id]; number != 0 {
				c.needs = append(c.needs, number)
			}
		}
		s.Children = append(s.Children, c)
	}
	v.tally = tally{}.with(ChildPending, v.Items)
}

func (s *State) applyChild(p *Progress) error {
	old := s.Child(p.Number)
	if old == nil {
		return fmt.Errorf("it names the child %d, which the run does not have", p.Number)
	}
	c := *old
	c.Progress = *p
	s.Children[p.Number-1] = &c
	spent := Since(old.Usage, p.Usage)
	s.Usage, s.Busy = Sum(s.Usage, spent), s.Busy+p.Busy()-old.Busy()
	v := *s.Visit(c.Visit)
	s.Visits[c.Visit-1] = &v
	v.Usage, v.tally = Sum(v.Usage, spent), v.tally.with(old.State, -1).with(c.State, 1)
	for v.finalBefore < v.Items && s.Children[v.childrenFrom+v.finalBefore].State.Final() {
		v.finalBefore++
	}
	if c.State == old.State {
		return nil
	}
	if c.State == ChildRunning && c.StartedAt.IsZero() {
		c.StartedAt = s.UpdatedAt
	} else if (c.State == ChildQueued || c.State.Final()) && c.EndedAt.IsZero() {
		c.EndedAt = s.UpdatedAt
	}
	s.noteChild(&v, old, &c)
	return nil
}

// noteChild adds a notice to the timeline when a child starts, waits or is done.
func (s *State) noteChild(v *Visit, old, c *Child) {
	word := string(c.State)
	switch {
	case c.State == ChildRunning && old.State == ChildPending:
		word = "started as " + c.Run
	case c.Picked && !old.Picked:
		word = "picked"
	case c.State == ChildOK && c.Next == loop.StepLand:
		word = "merged"
	case c.State != ChildWaiting && c.State != ChildOffered && !c.State.Final():
		return
	}
	text := v.Node + " " + word
	if v.subloop.Listed {
		text = fmt.Sprintf("%s %s: %s", v.Node, c.Item, word)
	}
	if c.Reason != "" {
		text += ": " + c.Reason
	}
	if c.State.Final() && c.Branch != "" {
		text += "; its work is on the branch " + c.Branch
	}
	s.addNotice(Notice{Kind: NoticeChild, Subject: c.Run, Value: string(c.State), Text: text})
}

// ChildID returns the id for the run of the child with that number.
func ChildID(s *State, number int) string { return fmt.Sprintf("%s.%d", s.ID, number) }
