package workspace

import "context"

// CurrentBranch returns the branch that is checked out, or "" if there is none.
func (r Repo) CurrentBranch(ctx context.Context) (string, error) {
	return r.git(ctx, nil, "branch", "--show-current")
}

// CommonDir returns the folder that holds the repository's branches, which all its worktrees share.
func (r Repo) CommonDir(ctx context.Context) (string, error) {
	return r.git(ctx, nil, "rev-parse", "--path-format=absolute", "--git-common-dir")
}

// GitDir returns the folder in which git keeps what belongs to this working tree alone.
func (r Repo) GitDir(ctx context.Context) (string, error) {
	return r.git(ctx, nil, "rev-parse", "--absolute-git-dir")
}

// RepairWorktree connects the worktree in dir to the repository again, after either was moved.
func (r Repo) RepairWorktree(ctx context.Context, dir string) error {
	_, err := r.git(ctx, nil, "worktree", "repair", dir)
	return err
}
