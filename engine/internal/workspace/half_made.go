package workspace

import "context"

// DiscardHalfMade removes what a killed AddWorktree has left of the worktree with that name.
func (r Repo) DiscardHalfMade(ctx context.Context, name string) error {
	return r.DeleteRef(ctx, "refs/heads/"+r.branchFor(ctx, name))
}
