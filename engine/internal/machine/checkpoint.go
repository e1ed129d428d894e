package machine

import (
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Checkpoint is the workspace as it was after a move, before any further call began.
type Checkpoint struct {
	Commit string `json:"commit"`
	Tree   string `json:"tree"`
	Head   string `json:"head,omitempty"` // what was checked out

	// LeftOut are the paths, from the top of the working tree, that exist but are not in Tree. Files that git ignores are not listed.
	// A folder stands for all that is in it.
	LeftOut []string `json:"leftOut,omitempty"`

	Before []int `json:"before,omitempty"` // the visits that the move opened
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
	enabled := !m.Loop.NoCheckpoints && s.NoCheckpoints == ""
	saved := func(v *Visit) bool { return enabled && v.Kind.Traits().Checkpointed && v.Parent == 0 }
	opened := len(s.Visits)
	for _, e := range slices.Backward(events) {
		switch {
		case e.Opened != nil:
			if saved(s.Visit(opened)) || m.IsRevertPoint(opened) {
				c.Before = append(c.Before, opened)
			}
			opened--
		case e.Closed != nil && saved(s.Visit(e.Closed.Visit)):
			c.After = append(c.After, e.Closed.Visit)
		case e.Started != nil || e.Answered != nil || e.Moved != nil && e.Moved.Human:
			c.Human = true
			due = due || e.Started != nil && m.Loop.ReadsChanges() ||
				enabled && slices.ContainsFunc(m.Loop.Nodes, func(n *loop.Node) bool { return n.Kind.Traits().Checkpointed })
		}
	}
	return c, due || c.Before != nil || c.After != nil
}

// IsRevertPoint reports whether some revert node can go back to the visit with that index.
func (m Machine) IsRevertPoint(visit int) bool {
	node := m.State.Visit(visit).Node
	return slices.ContainsFunc(m.Loop.Nodes, func(n *loop.Node) bool { return n.RevertTo == node })
}

// Worked returns the visit whose call or external dispatch the event ends, or nil. Such a visit may have changed the workspace.
func Worked(s *State, e Event) *Visit {
	var v *Visit
	switch {
	case e.Tried != nil:
		v = s.Visit(e.Tried.Visit)
	case e.Closed != nil:
		v = s.Visit(e.Closed.Visit)
	}
	if v == nil || !v.Launched() && !v.External {
		return nil
	}
	return v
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

// StartCommit returns the commit from which the run's work begins, or "" if that is not known. A fork's begins where its origin's does.
func StartCommit(s *State) string {
	switch {
	case s.base != "":
		return s.base
	case s.Parent != nil && s.Parent.Base != "":
		return s.Parent.Base
	case len(s.Checkpoints) > 0:
		return s.Checkpoints[0].Head
	}
	return ""
}
