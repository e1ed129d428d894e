package workspace

import (
	"context"
	"errors"
	"os"
	"path/filepath"
)

// AddWorktree makes a worktree in dir, on a new branch at a commit. If files is not
// empty, it is a tree whose differences from the commit are put there as uncommitted changes.
func (r Repo) AddWorktree(ctx context.Context, dir, branch, commit, files string) error {
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(filepath.Dir(dir), ".gitignore"), []byte("*\n"), 0o644); err != nil {
		return err
	}
	if _, err := r.git(ctx, nil, "worktree", "add", "--quiet", "-b", branch, dir, commit); err != nil || files == "" {
		return err
	}
	made := Repo{Top: dir}
	if _, err := made.git(ctx, nil, "read-tree", "--reset", "-u", files); err != nil {
		return err
	}
	_, err := made.git(ctx, nil, "reset", "--quiet")
	return err
}

// Dirty reports whether anything is not committed. With ignored, that includes the files that git ignores.
func (r Repo) Dirty(ctx context.Context, ignored bool) (bool, error) {
	args := []string{"status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=none"}
	if ignored {
		args = append(args, "--ignored")
	}
	status, err := r.git(ctx, nil, args...)
	return status != "", err
}

// RemoveWorktree removes the worktree in dir, unless it holds anything that is not on a branch.
func (r Repo) RemoveWorktree(ctx context.Context, dir string) error {
	tree := Repo{Top: dir}
	dirty, statusErr := tree.Dirty(ctx, true)
	branch, branchErr := tree.git(ctx, nil, "branch", "--show-current")
	if err := errors.Join(statusErr, branchErr); err != nil || dirty || branch == "" {
		return err
	}
	_, err := r.git(ctx, nil, "worktree", "remove", dir)
	return err
}
