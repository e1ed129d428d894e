package workspace

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Replay commits what the worktree has left, and puts its work on top of the target branch, on a detached HEAD in the worktree.
// Called again after that branch has moved, it keeps what was mended. Even with an error, it returns how far it has come.
func (m Merge) Replay(ctx context.Context, c Candidate) (Candidate, error) {
	s, err := m.openWorktree(ctx)
	if err != nil {
		return c, err
	}
	if c.Work == "" {
		c.Start = c.Base
		c.Work, err = m.once(".work", func() (string, error) { return m.gather(ctx, s, c.Start) })
		if err == nil {
			c.Unchanged, err = s.Repo.sameFiles(ctx, c.Start, c.Work)
		}
		if err != nil || c.Unchanged {
			return c, err
		}
	}
	return m.replay(ctx, s, c)
}

func (m Merge) replay(ctx context.Context, s Step, c Candidate) (Candidate, error) {
	from, work := c.Start, c.Work
	if c.Unedited != "" {
		from, work = c.Base, c.Unedited
	}
	onto, err := m.target(ctx)
	if err != nil {
		return c, err
	}
	next := Candidate{Start: c.Start, Work: c.Work, Base: onto}
	picked, err := m.pickEach(ctx, s, from, work, onto)
	if err == nil && !picked {
		next.Conflicts, err = m.pickAsOne(ctx, s, from, work, next)
	}
	if err != nil {
		return c, err
	} else if len(next.Conflicts) > 0 {
		return next, nil
	}
	next.Unedited, err = s.Repo.Head(ctx)
	if err == nil {
		err = m.commitEdit(ctx, s, &next)
	}
	if err == nil {
		next.Unchanged, err = s.Repo.sameFiles(ctx, onto, next.Tip)
	}
	if err != nil {
		return c, err
	}
	return next, nil
}

// pickEach replays the commits one by one. It reports false if they conflict or do not form one line.
func (m Merge) pickEach(ctx context.Context, s Step, from, work, onto string) (bool, error) {
	out, err := s.Repo.git(ctx, nil, "rev-list", "--reverse", "--topo-order", "--parents", work, "^"+from, "^"+onto, "--")
	if err != nil {
		return false, err
	}
	var commits [][]string // Each is a commit and its parents.
	for line := range strings.Lines(out) {
		commits = append(commits, strings.Fields(line))
	}
	switch {
	case len(commits) == 0:
		return true, s.detachAt(ctx, onto)
	case slices.ContainsFunc(commits, func(c []string) bool { return len(c) != 2 }):
		return false, nil
	case commits[0][1] == onto:
		return true, s.detachAt(ctx, work)
	}
	if err := s.detachAt(ctx, onto); err != nil {
		return false, err
	}
	_, err = s.git(ctx, gitCall{}, "cherry-pick", "--keep-redundant-commits", "--allow-empty-message", "--cleanup=whitespace", commits[0][1]+".."+work)
	return err == nil, ctx.Err() // If the cause is no conflict, pickAsOne meets it too.
}

// pickAsOne replays the work as one commit on c.Base, or leaves it in conflict and returns the files.
func (m Merge) pickAsOne(ctx context.Context, s Step, from, work string, c Candidate) ([]string, error) {
	// This is from, unless the work has merged later commits of the target.
	fork, err := s.Repo.git(ctx, nil, "merge-base", work, from, c.Base)
	if err != nil {
		return nil, fmt.Errorf("its work has no history in common with the branch: %w", err)
	}
	whole, err := s.git(ctx, gitCall{stdin: m.Subject}, "commit-tree", "--no-gpg-sign", "-p", fork, work+"^{tree}")
	if err == nil {
		err = s.detachAt(ctx, c.Base)
	}
	if err != nil {
		return nil, err
	}
	if _, pickErr := s.git(ctx, gitCall{}, "cherry-pick", "--no-commit", whole); pickErr != nil {
		status, err := s.Repo.status(ctx)
		if err != nil || len(status.unmerged) == 0 {
			return nil, cmp.Or(err, pickErr)
		}
		if conflicts, err := m.withoutOwnEdit(ctx, s, status.unmerged, fork, work); err != nil || len(conflicts) > 0 {
			return conflicts, err
		}
	}
	return nil, m.commitAsOne(ctx, s, c, false)
}

// commitAsOne commits the index with the messages of all the original commits.
func (m Merge) commitAsOne(ctx context.Context, s Step, c Candidate, hooks bool) error {
	messages, err := s.git(ctx, gitCall{}, "log", "--no-show-signature", "--reverse", "--no-merges", "--format=%B", c.Work, "^"+c.Start, "^"+c.Base, "--")
	if err != nil {
		return err
	}
	call := gitCall{stdin: cmp.Or(strings.TrimSpace(messages), m.Subject), hooks: hooks}
	_, err = s.git(ctx, call, "commit", "--quiet", "--allow-empty", "--cleanup=whitespace", "--file=-")
	return err
}

// detachAt makes the worktree a clean checkout of a commit, whatever a check or a killed replay has left in it. Ignored files stay.
func (s Step) detachAt(ctx context.Context, commit string) error {
	for _, unfinished := range []string{"sequencer", "rebase-merge", "rebase-apply"} {
		if err := os.RemoveAll(filepath.Join(s.Repo.gitDir, unfinished)); err != nil {
			return err
		}
	}
	// Cleaning comes first, while the ignore files are those under which the files were made.
	if _, err := s.git(ctx, gitCall{}, "clean", "--quiet", "--force", "-d"); err != nil {
		return err
	}
	if _, err := s.git(ctx, gitCall{}, "checkout", "--quiet", "--force", "--detach", commit, "--"); err != nil {
		return err
	}
	if exists(filepath.Join(s.Repo.Top, ".gitmodules")) {
		if _, err := s.git(ctx, gitCall{}, "submodule", "--quiet", "update", "--checkout", "--recursive"); err != nil {
			fmt.Fprintf(s.Stderr, "The submodules are not up to date: %v\n", err)
		}
	}
	return ctx.Err()
}
