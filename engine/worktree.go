package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Worktree is a folder and a branch that were made for a run.
type Worktree = machine.Worktree

// setupLog is the file in the run folder that keeps the output of a worktree's setup.
const setupLog = ".setup.log"

// createWorktree gives a new run a worktree at HEAD, and returns what the timeline is to say about it.
func (r *Run) createWorktree(ctx context.Context, started *machine.Started, prepare loop.Worktrees) ([]machine.Event, error) {
	repo, err := workspace.Find(ctx, started.WorkDir)
	if err == nil {
		err = repo.CheckTracked(ctx)
	}
	if err != nil {
		return nil, machine.Refuse("the run cannot have a worktree: " + err.Error())
	}
	head, headErr := repo.Head(ctx)
	dirty, statusErr := repo.Dirty(ctx, false)
	if err := errors.Join(headErr, statusErr); err != nil {
		return nil, err
	} else if head == "" {
		return nil, machine.Refuse("the run cannot have a worktree: the repository has no commit yet; make one")
	}
	warnings, err := r.addWorktree(ctx, started, repo, workspace.WorktreeSpec{Commit: head, Prefix: repo.Prefix, Copy: prepare.Copy, Setup: prepare.Setup})
	if err != nil {
		return nil, err
	}
	started.Base = head
	if started.Parent != nil {
		started.Parent.Base = head
	}
	note := describeWorktree(started.Worktree)
	if dirty {
		note += ", without your uncommitted changes"
	}
	return append([]machine.Event{{Noted: note}}, warnings...), nil
}

func describeWorktree(tree *Worktree) string {
	return fmt.Sprintf("working in %s, on the branch %s", tree.Dir, tree.Branch)
}

// addWorktree makes a run's worktree and the link to it, sets the run's working directory, and returns warnings.
func (r *Run) addWorktree(ctx context.Context, started *machine.Started, repo workspace.Repo, spec workspace.WorktreeSpec) ([]machine.Event, error) {
	spec.Name, spec.SetupLog = workspace.SafeName(started.ID), r.folder.Path(setupLog)
	made, err := repo.AddWorktree(ctx, spec)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), machine.Refuse("the run's worktree cannot be made: "+err.Error()))
	}
	started.Worktree, started.WorkDir = &Worktree{Dir: made.Dir, Branch: made.Branch, Repo: repo.Top}, filepath.Join(made.Dir, spec.Prefix)
	if err := repo.LinkWorktree(started.ID, made.Dir); err != nil {
		made.Warnings = append(made.Warnings, "the link to the worktree could not be made: "+err.Error())
	}
	var events []machine.Event
	for _, warning := range made.Warnings {
		events = append(events, machine.Event{Warned: warning})
	}
	return events, nil
}

// discard removes all that was made for a run that could not begin.
func (r *Run) discard(ctx context.Context, started machine.Started) error {
	var treeErr error
	if tree := started.Worktree; tree != nil {
		treeErr = errors.Join(
			workspace.Repo{Top: tree.Repo}.DiscardWorktree(ctx, workspace.Worktree{Dir: tree.Dir, Branch: tree.Branch}),
			workspace.Repo{Top: tree.Repo}.UnlinkWorktree(started.ID, tree.Dir))
	}
	return errors.Join(treeErr, os.RemoveAll(r.Dir()))
}

// removeFromGit deletes a run's checkpoints, and its worktree if no work would be lost and no other run uses it.
func (r *Run) removeFromGit(ctx context.Context, s *State) error {
	if len(s.Checkpoints) == 0 && s.Worktree == nil || !exists(repository(s)) {
		return nil
	}
	repo, err := workspace.Find(ctx, repository(s))
	if errors.Is(err, workspace.ErrNoRepo) {
		return nil
	} else if err != nil {
		return err
	}
	if s.Worktree != nil && exists(s.Worktree.Dir) && !r.sharesWorktree(s) {
		// A worktree that git will not remove, such as a locked one, is only kept.
		_ = repo.RemoveWorktree(ctx, s.Worktree.Dir)
	}
	if s.Worktree != nil {
		err = workspace.Repo{Top: s.Worktree.Repo}.UnlinkWorktree(s.ID, s.Worktree.Dir)
	}
	return errors.Join(err, repo.DeleteRef(ctx, ledger.Ref(s)), repo.DeleteLandingNotes(ctx, landingNotes(s)))
}
