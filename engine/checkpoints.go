package engine

import (
	"context"
	"errors"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
)

// ErrNoCheckpoint is returned for changes that no checkpoint has recorded.
var ErrNoCheckpoint = errors.New("there is no checkpoint to compare with")

// Changes returns what a visit changed in the workspace, as a diff; for one that is open, up to now.
func (r *Run) Changes(ctx context.Context, s Snapshot, v *Visit) (string, error) {
	before, after, err := r.VisitTrees(ctx, s, v)
	if err != nil {
		return "", err
	}
	return r.diff(ctx, s, before, after)
}

// ChangesSinceHuman returns what has changed in the workspace since the last human move, or since the start.
func (r *Run) ChangesSinceHuman(ctx context.Context, s Snapshot) (string, error) {
	since := machine.LastCheckpoint(s.State, func(c machine.Checkpoint) bool { return c.Human })
	return r.diff(ctx, s, since.Tree, "")
}

// diff compares two trees. An empty to stands for the files as they are.
func (r *Run) diff(ctx context.Context, s Snapshot, from, to string) (string, error) {
	if from == "" {
		return "", ErrNoCheckpoint
	}
	dir := s.WorkDir
	if to != "" {
		dir = repository(s.State)
	}
	repo, err := workspace.Find(ctx, dir)
	if err == nil && to == "" {
		to, err = repo.Tree(ctx, r.Dir())
	}
	if err != nil {
		return "", err
	}
	return repo.Diff(ctx, from, to)
}

// repository returns a folder of the run's repository that outlives its worktree.
func repository(s *State) string {
	if s.Worktree != nil {
		return s.Worktree.Repo
	}
	return s.WorkDir
}
