package check

import (
	"context"
	"errors"

	"github.com/loopdesk/loopdesk/engine/internal/workspace"
)

// runClean is the built-in check that the repository has no uncommitted changes.
func (c Call) runClean(ctx context.Context) (Verdict, error) {
	if c.Context.Worktree { // The run is about to get a worktree, which starts clean.
		return Verdict{}, nil
	}
	paths, err := workspace.Uncommitted(ctx, c.Context.Root, c.Context.RunDir)
	switch {
	case errors.Is(err, workspace.ErrNoRepo):
		return Verdict{Errors: []string{"This loop needs a clean tree, but " + err.Error() + ". Run it in one."}}, nil
	case err != nil:
		return Verdict{}, err
	case len(paths) == 0:
		return c.refuseUnfinished(ctx)
	}
	cure := "Have git ignore them, or remove them."
	if c.Role == Preflight {
		cure = "Commit or stash them, or run the loop with --worktree."
	}
	return Verdict{Errors: []string{"This loop needs a clean tree, and these files have uncommitted changes: " + workspace.ListPaths(paths) + ". " + cure}}, nil
}

// refuseUnfinished fails a tree that has no changes only because a rebase or the like has stopped there.
func (c Call) refuseUnfinished(ctx context.Context) (Verdict, error) {
	command, err := workspace.Unfinished(ctx, c.Context.Root)
	if err != nil || command == "" {
		return Verdict{}, err
	}
	return Verdict{Errors: []string{"This loop needs a clean tree, and a " + command + " is under way. Finish or abort it first."}}, nil
}
