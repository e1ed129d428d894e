package machine

import (
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Checkpoint is the workspace as it was at the end of a record.
type Checkpoint struct {
	Commit string `json:"commit"`
	Tree   string `json:"tree"`
	Head   string `json:"head,omitempty"` // what was checked out

	// LeftOut are the paths, from the top of the working tree, that exist but are not in Tree. Files that git ignores are not listed.
	LeftOut []string `json:"leftOut,omitempty"`

	Before []int `json:"before,omitempty"` // the visits that the record opened
	After  []int `json:"after,omitempty"`  // those that it closed
	Human  bool  `json:"human,omitempty"`  // it was a human move, or the start
}

// Worktree is a folder and a branch that were made for a run.
type Worktree struct {
	Dir    string `json:"dir"`
	Branch string `json:"branch"`
	Repo   string `json:"repo"` // the working tree that it was made from
}

// CheckpointDue reports whether a record with those events needs a checkpoint, and returns one that names the visits it is for.
// The events must have been applied.
func (m Machine) CheckpointDue(events []Event) (c Checkpoint, due bool) {
	s := m.State
	if m.Loop.NoCheckpoints || s.NoCheckpoints != "" {
		return c, false
	}
	opened := len(s.Visits)
	for _, e := range slices.Backward(events) {
		switch {
		case e.Opened != nil:
			if e.Opened.Kind.Traits().Checkpointed && e.Opened.Parent == 0 {
				c.Before = append(c.Before, opened)
			}
			opened--
		case e.Closed != nil && s.Visit(e.Closed.Visit).Kind.Traits().Checkpointed && s.Visit(e.Closed.Visit).Parent == 0:
			c.After = append(c.After, e.Closed.Visit)
		case e.Started != nil || e.Answered != nil || e.Moved != nil && e.Moved.Human:
			c.Human = true
		}
	}
	return c, c.Before != nil || c.After != nil ||
		c.Human && slices.ContainsFunc(m.Loop.Nodes, func(n *loop.Node) bool { return n.Kind.Traits().Checkpointed })
}

// LastCheckpoint returns the latest checkpoint for which fits is true, or the zero value if there is none. A nil fits accepts
// any.
func LastCheckpoint(s *State, fits func(Checkpoint) bool) Checkpoint {
	for _, c := range slices.Backward(s.Checkpoints) {
		if fits == nil || fits(c) {
			return c
		}
	}
	return Checkpoint{}
}
