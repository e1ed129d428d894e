package workspace

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
)

// gather puts all of the worktree's work on its branch, with the user's hooks, and returns the last commit.
func (m Merge) gather(ctx context.Context, s Step, start string) (string, error) {
	status, err := s.Repo.status(ctx)
	if err == nil {
		err = s.Repo.checkNothingHidden(ctx, status, start)
	}
	if err == nil && status.branch != m.From.Branch {
		err = m.returnToBranch(ctx, s, status.head, start)
	}
	if err != nil || !status.dirty() {
		return status.head, err
	}
	if _, err := s.Commit(ctx, m.Subject); err != nil {
		return "", fmt.Errorf("what it left cannot be committed: %w", err)
	}
	return s.Repo.Head(ctx)
}

// returnToBranch moves the worktree's branch to head and checks it out. No file changes, and neither does the branch that it was on.
func (m Merge) returnToBranch(ctx context.Context, s Step, head, start string) error {
	if left, err := m.leftOnBranch(ctx, head, start); err != nil {
		return err
	} else if left != "" {
		return fmt.Errorf("it left commits on %s and went on without them elsewhere, so it has two lines of work", m.From.Branch)
	}
	ref := "refs/heads/" + m.From.Branch
	if err := s.Repo.SetRef(ctx, ref, head); err != nil {
		return err
	}
	_, err := s.git(ctx, gitCall{}, "symbolic-ref", "HEAD", ref)
	return err
}

// leftOnBranch returns the tip of the worktree's branch if that has work which head lacks, or else "".
func (m Merge) leftOnBranch(ctx context.Context, head, start string) (string, error) {
	return m.Into.git(ctx, nil, "rev-list", "--ignore-missing", "--topo-order", "--max-count=1", "refs/heads/"+m.From.Branch, "^"+head, "^"+start, "--")
}

// checkNothingHidden returns an error if the worktree holds work that no commit of this repository can keep.
func (r Repo) checkNothingHidden(ctx context.Context, status treeStatus, start string) error {
	if nested := status.nestedRepositories(); len(nested) > 0 {
		return fmt.Errorf("%s is a nested repository, whose files no commit can hold", ListPaths(nested))
	} else if len(status.dirtySubmodules) > 0 {
		return fmt.Errorf("the submodule or nested repository %s has changes that are not committed", ListPaths(status.dirtySubmodules))
	}
	entries, err := r.gitList(ctx, invocation{args: []string{"ls-files", "-z", "--stage"}})
	if err != nil {
		return err
	}
	for _, entry := range entries {
		_, path, _ := strings.Cut(entry, "\t")
		if !strings.HasPrefix(entry, gitlinkMode) || !exists(filepath.Join(r.Top, path, ".git")) {
			continue
		}
		known, _ := r.git(ctx, nil, "rev-parse", "--quiet", "--verify", start+":"+path) // It fails for a new one.
		own, err := Repo{Top: filepath.Join(r.Top, path)}.git(ctx, nil,
			"rev-list", "--ignore-missing", "--max-count=1", "HEAD", "--branches", "refs/stash", "--not", "--remotes", cmp.Or(known, "--remotes"), "--")
		if err != nil {
			return err
		} else if own != "" {
			return fmt.Errorf("the submodule or nested repository %s has commits that exist nowhere else", path)
		}
	}
	return nil
}
