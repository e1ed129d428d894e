package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

// ReplayMended is Replay after someone has worked on the conflicts or on a failed check in the worktree, with or without commits.
// The work and the mend become one commit, with the user's hooks. before is how the worktree stood when the mend began.
// If conflicts are left, it returns them and changes nothing.
func (m Merge) ReplayMended(ctx context.Context, c Candidate, before Leftovers) (Candidate, error) {
	s, err := m.openWorktree(ctx)
	if err != nil {
		return c, err
	}
	tree, err := m.once(".mended", func() (tree string, err error) {
		tree, c.Conflicts, err = m.mendedTree(ctx, s, c, before)
		return tree, err
	})
	if err != nil || tree == "" {
		return c, err
	}
	c.Conflicts = nil
	if same, err := s.Repo.sameFiles(ctx, c.Base, tree); err != nil || same {
		return c, cmp.Or(err, errors.New("the mend has taken all of its work out"))
	}
	if err := s.detachAt(ctx, c.Base); err != nil {
		return c, err
	}
	if _, err := s.git(ctx, gitCall{}, "read-tree", "--reset", "-u", tree); err != nil {
		return c, err
	}
	if err := m.commitAsOne(ctx, s, c, true); err != nil {
		return c, fmt.Errorf("%wA hook or the signing has refused the mended work, as the output says", err)
	}
	c.Unedited, err = s.Repo.Head(ctx)
	if err != nil {
		return c, err
	}
	return m.replay(ctx, s, c)
}

// mendedTree returns the files of the worktree as a tree, or else those that are still in conflict.
func (m Merge) mendedTree(ctx context.Context, s Step, c Candidate, before Leftovers) (tree string, conflicts []string, err error) {
	status, err := s.Repo.status(ctx)
	if err != nil {
		return "", nil, err
	}
	status.untracked = slices.DeleteFunc(status.untracked, func(path string) bool { return slices.Contains(before.New, path) })
	if err := s.Repo.checkNothingHidden(ctx, status, c.Base); err != nil {
		return "", nil, err
	}
	index, err := s.copyOfIndex()
	if err != nil {
		return "", nil, err
	}
	defer func() { _ = os.Remove(index) }()
	if err := s.stage(ctx, index, status.untracked); err != nil {
		return "", nil, err
	}
	untouched := func(path string) bool { return before.Sums[path] == s.Repo.sumOf(path) }
	if len(c.Conflicts) == 0 { // The check has failed, and what it left is not the mender's work.
		byCheck := slices.DeleteFunc(slices.Collect(maps.Keys(before.Sums)), func(path string) bool { return !untouched(path) })
		if err := m.takeOut(ctx, s, index, c, append(byCheck, before.New...)); err != nil {
			return "", nil, err
		}
	}
	conflicts, err = s.newlyMarked(ctx, index, c.Base)
	for _, path := range status.unmerged { // The conflict of a binary or a deleted file has no markers.
		if untouched(path) && !slices.Contains(conflicts, path) {
			conflicts = append(conflicts, path)
		}
	}
	if err != nil || len(conflicts) > 0 {
		return "", conflicts, err
	}
	tree, err = s.git(ctx, gitCall{index: index}, "write-tree")
	return tree, nil, err
}

// takeOut puts paths in an index back as they were replayed. That goes for the Edit too, which is made again after each replay.
func (m Merge) takeOut(ctx context.Context, s Step, index string, c Candidate, paths []string) error {
	if c.Tip != c.Unedited {
		mended, err := s.stagedPaths(ctx, index, c.Tip, "--", ":(literal)"+m.editPath())
		if err != nil {
			return err
		} else if len(mended) == 0 {
			paths = append(paths, m.editPath())
		}
	}
	return s.resetPaths(ctx, index, c.Unedited, paths)
}

// resetPaths sets the entries of some paths in an index to those of a commit.
func (s Step) resetPaths(ctx context.Context, index, commit string, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	call := gitCall{index: index, stdin: strings.Join(paths, "\x00"), env: []string{"GIT_LITERAL_PATHSPECS=1"}}
	_, err := s.git(ctx, call, "reset", "--quiet", "--pathspec-from-file=-", "--pathspec-file-nul", commit)
	return err
}
