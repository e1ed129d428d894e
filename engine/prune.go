package engine

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"time"
)

// Prune removes, as Remove does, each finished run in runsDir that last moved before a time. Children go only with their parents.
// It returns a Removal for each such run, newest first, also for those that it keeps. An empty runsDir is DefaultRunsDir.
func Prune(ctx context.Context, runsDir string, before time.Time, opts RemoveOptions) ([]Removal, error) {
	runsDir, err := filepath.Abs(cmp.Or(runsDir, DefaultRunsDir))
	if err != nil {
		return nil, err
	}
	all, err := List(runsDir)
	if err != nil {
		return nil, err
	}
	var removals []Removal
	// The newest go first, so a fork is gone before its origin is asked whether another run uses its worktree.
	for _, l := range slices.Clone(all) {
		s := l.Snapshot
		if l.Err != nil || !s.Finished() || !s.UpdatedAt.Before(before) || s.Parent != nil && exists(filepath.Join(runsDir, s.Parent.Run)) || !exists(l.Dir) {
			continue
		}
		r, err := newRun(l.Dir)
		if err != nil {
			return removals, err
		}
		var removal Removal
		removal, all, err = r.remove(ctx, all, opts)
		if ctx.Err() != nil {
			return removals, ctx.Err()
		}
		removal.Err = err
		removals = append(removals, removal)
	}
	return removals, nil
}
