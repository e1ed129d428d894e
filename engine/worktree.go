package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
)

// Worktree is a folder and a branch that were made for a run.
type Worktree = machine.Worktree

// createWorktree gives a new run a worktree at HEAD, and returns a note about it for the timeline.
func createWorktree(ctx context.Context, started *machine.Started) (string, error) {
	repo, err := workspace.Find(ctx, started.WorkDir)
	if err != nil {
		return "", machine.Refuse("the run cannot have a worktree: " + err.Error())
	}
	head, headErr := repo.Head(ctx)
	dirty, statusErr := repo.Dirty(ctx, false)
	if err := errors.Join(headErr, statusErr); err != nil {
		return "", err
	} else if head == "" {
		return "", machine.Refuse("the run cannot have a worktree: the repository has no commit yet; make one")
	}
	if err := addWorktree(ctx, started, repo, repo.Prefix, machine.Checkpoint{Head: head}); err != nil {
		return "", err
	}
	if dirty {
		return describeWorktree(started.Worktree) + ", without your uncommitted changes", nil
	}
	return describeWorktree(started.Worktree), nil
}

func describeWorktree(tree *Worktree) string {
	return fmt.Sprintf("working in %s, on the branch %s", tree.Dir, tree.Branch)
}

// addWorktree makes a run's worktree with the files of a checkpoint, and sets the run's working directory to the folder prefix
// in it.
func addWorktree(ctx context.Context, started *machine.Started, repo workspace.Repo, prefix string, at machine.Checkpoint) error {
	name := regexp.MustCompile(`[^\pL\pN_-]+`).ReplaceAllString(started.ID, "-")
	tree := &Worktree{Dir: filepath.Join(repo.Top, ".loopdesk", "worktrees", name), Branch: "loopdesk/" + name, Repo: repo.Top}
	if err := repo.AddWorktree(ctx, tree.Dir, tree.Branch, cmp.Or(at.Head, at.Commit), at.Tree); err != nil {
		return machine.Refuse(fmt.Sprintf("the run's worktree cannot be made: %v; if its name is taken, give the run another id", err))
	}
	started.Worktree, started.WorkDir = tree, filepath.Join(tree.Dir, prefix)
	return os.MkdirAll(started.WorkDir, 0o755)
}

// removeFromGit deletes a run's checkpoints, and its worktree if no work would be lost.
func removeFromGit(ctx context.Context, s *State) error {
	if len(s.Checkpoints) == 0 && s.Worktree == nil || !exists(repository(s)) {
		return nil
	}
	repo, err := workspace.Find(ctx, repository(s))
	if errors.Is(err, workspace.ErrNoRepo) {
		return nil
	} else if err != nil {
		return err
	}
	if s.Worktree != nil && exists(s.Worktree.Dir) {
		// A worktree that git will not remove, such as a locked one, is only kept.
		_ = repo.RemoveWorktree(ctx, s.Worktree.Dir)
	}
	return repo.DeleteRef(ctx, ledger.Ref(s))
}
