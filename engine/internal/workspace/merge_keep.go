package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Keep leaves the worktree's original work on its branch, and removes the worktree. What was not committed is committed
// without hooks. If there is no work, it deletes the branch and reports false. If anything would be lost, it fails and removes nothing.
func (m Merge) Keep(ctx context.Context, c Candidate) (kept bool, err error) {
	start, ref := cmp.Or(c.Start, c.Base), "refs/heads/"+m.From.Branch
	if exists(m.From.Dir) {
		if err := m.saveWork(ctx, c, start); err != nil {
			return true, err
		}
	}
	if err := m.removeWorktree(ctx); err != nil {
		return true, err
	}
	own, err := m.Into.git(ctx, nil, "rev-list", "--ignore-missing", "--max-count=1", ref, "^"+start, "--")
	if err != nil || own != "" {
		return true, err
	}
	return false, m.deleteBranch(ctx, "")
}

// saveWork makes sure that the worktree's branch holds all of its work.
func (m Merge) saveWork(ctx context.Context, c Candidate, start string) error {
	s, err := m.openWorktree(ctx)
	if err != nil {
		return err
	}
	status, err := s.Repo.status(ctx)
	if err == nil {
		err = s.Repo.checkNothingHidden(ctx, status, cmp.Or(c.Base, start))
	}
	if err != nil || c.Work == "" && status.branch == m.From.Branch && !status.dirty() {
		return err
	}
	// After a replay the files are a copy of the work, and only a mender that misbehaves can have taken it off the branch.
	work := cmp.Or(c.Work, status.head)
	left, err := m.leftOnBranch(ctx, work, start)
	if err != nil {
		return err
	}
	if left != "" {
		if has, err := s.Repo.contains(ctx, left, work); err != nil || has && c.Work != "" {
			return err
		}
	}
	tree := work + "^{tree}"
	if c.Work == "" && status.dirty() {
		if err := s.stage(ctx, "", status.untracked); err != nil {
			return err
		}
		tree, err = s.git(ctx, gitCall{}, "write-tree")
		if err != nil {
			return err
		}
	} else if left == "" {
		return s.Repo.SetRef(ctx, "refs/heads/"+m.From.Branch, work)
	}
	return m.commitUnfinished(ctx, s, tree, work, left)
}

// commitUnfinished puts a commit of a tree on the worktree's branch. The second parent may be empty.
func (m Merge) commitUnfinished(ctx context.Context, s Step, tree, parent, second string) error {
	ref, message := "refs/heads/"+m.From.Branch, "Unfinished work: "+m.Subject
	if s.Repo.CheckIdentity(ctx) != nil {
		_, err := s.Repo.Commit(ctx, ref, tree, message, parent, second)
		return err
	}
	args := []string{"commit-tree", "--no-gpg-sign", tree, "-p", parent}
	if second != "" {
		args = append(args, "-p", second)
	}
	commit, err := s.git(ctx, gitCall{stdin: message + "\n"}, args...)
	if err != nil {
		return err
	}
	return s.Repo.SetRef(ctx, ref, commit)
}

// Remove removes the worktree and the branch of work that has landed. A branch that has gained commits since stays.
func (m Merge) Remove(ctx context.Context, c Candidate) error {
	if err := m.removeWorktree(ctx); err != nil {
		return err
	}
	return m.deleteBranch(ctx, c.Work)
}

// removeWorktree first renames the folder, so that a repeat never takes a half-removed worktree for one whose files were deleted as work.
func (m Merge) removeWorktree(ctx context.Context) error {
	trash := m.From.Dir + ".removed"
	if err := m.unregisterWorktree(ctx, trash); err != nil {
		return err
	}
	return removeTree(trash)
}

func (m Merge) unregisterWorktree(ctx context.Context, trash string) error {
	unlock, err := m.Into.lockWorktrees(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	registration := m.Into.registrationOf(m.From.Dir)
	if registration != "" && exists(filepath.Join(registration, "locked")) {
		return fmt.Errorf("it is locked; git worktree unlock %s allows its removal", m.From.Dir)
	}
	if err := os.Rename(m.From.Dir, trash); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return m.Into.unregister(registration)
}

// deleteBranch deletes the worktree's branch if it is still there. If at is not empty, the branch must be at that commit.
func (m Merge) deleteBranch(ctx context.Context, at string) error {
	// A repeat may find the branch gone and run no other command, while a lock from its deletion is still there.
	if err := m.Into.cleanUpAfterCutOff(ctx); err != nil {
		return err
	}
	tip, err := m.Into.resolve(ctx, "refs/heads/"+m.From.Branch)
	if err != nil || tip == "" {
		return err
	} else if at != "" && tip != at {
		return fmt.Errorf("the branch %s has commits that were made after its work was taken", m.From.Branch)
	}
	unlock, err := m.Into.lockWorktrees(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	// Unlike update-ref, this refuses a branch that the user has checked out.
	_, err = m.stepIn(m.Into, m.Branch).git(ctx, gitCall{}, "branch", "--quiet", "-D", m.From.Branch)
	return err
}
