package workspace

import (
	"context"
	"strconv"
)

// Commit makes a commit of a tree, and points ref at it. Empty parents are left out.
func (r Repo) Commit(ctx context.Context, ref, tree, message string, parents ...string) (string, error) {
	commit, err := r.commitTree(ctx, tree, message, parents...)
	if err != nil {
		return "", err
	}
	return commit, r.SetRef(ctx, ref, commit)
}

// commitTree makes a commit that no ref points at, in Loopdesk's own name.
func (r Repo) commitTree(ctx context.Context, tree, message string, parents ...string) (string, error) {
	args := []string{"commit-tree", "--no-gpg-sign", "-m", message, tree}
	for _, parent := range parents {
		if parent != "" {
			args = append(args, "-p", parent)
		}
	}
	identity := []string{"GIT_AUTHOR_NAME=loopdesk", "GIT_AUTHOR_EMAIL=loopdesk@localhost", "GIT_COMMITTER_NAME=loopdesk", "GIT_COMMITTER_EMAIL=loopdesk@localhost"}
	return r.git(ctx, identity, args...)
}

// SetRef points a ref at a commit.
func (r Repo) SetRef(ctx context.Context, ref, commit string) error {
	_, err := r.git(ctx, nil, "update-ref", ref, commit)
	return err
}

// DeleteRef deletes a ref, if it is there.
func (r Repo) DeleteRef(ctx context.Context, ref string) error {
	_, err := r.git(ctx, nil, "update-ref", "-d", ref)
	return err
}

// Diff returns the summary and the patch from one tree to another.
func (r Repo) Diff(ctx context.Context, from, to string) (string, error) {
	diff, err := r.git(ctx, nil, "diff-tree", "-r", "--find-renames", "--stat", "--patch", from, to)
	if len(diff) >= maxOutput-1 {
		diff += "\n… cut at 4 MiB; for all of it: git diff " + from + " " + to
	}
	return diff, err
}

// DiskUsage returns how many bytes the objects take that a commit keeps and no branch does.
func (r Repo) DiskUsage(ctx context.Context, commit string) (int64, error) {
	out, err := r.git(ctx, nil, "rev-list", "--objects", "--disk-usage", "--ignore-missing", commit, "--not", "--branches", "--remotes", "HEAD", "--")
	if err != nil {
		return 0, err
	}
	return strconv.ParseInt(out, 10, 64)
}
