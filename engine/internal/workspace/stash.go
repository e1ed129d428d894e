package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// keepAttempt stores the files of an attempt as a stash whose base is the point, so that git stash apply
// brings back all of it. The attempt's commits are among the stash's ancestors. It returns "" if there is nothing to keep.
func (s Step) keepAttempt(ctx context.Context, to Point, attempt, message string) (string, error) {
	if earlier, err := s.keptBeforeCrash(ctx, to, attempt); earlier != "" || err != nil {
		return earlier, err
	}
	head, err := s.Repo.Head(ctx)
	if err != nil || attempt == to.Tree && head == to.Head {
		return "", err
	}
	message = "On " + cmp.Or(s.Branch, "(no branch)") + ": " + message
	stash, err := s.makeStash(ctx, to, attempt, head, message)
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(s.Files+".stash", []byte(stash), 0o600); err != nil {
		return "", err
	}
	if _, err := s.git(ctx, gitCall{}, "stash", "store", "--message", message, stash); err != nil {
		return "", err
	}
	if head != to.Head {
		fmt.Fprintf(s.Stdout, "The attempt's own commits end at %.12s, and the stash keeps them.\n", head)
	}
	return stash, nil
}

// makeStash makes the three commits that git takes for a stash: its base, its index and its files.
func (s Step) makeStash(ctx context.Context, to Point, attempt, head, message string) (string, error) {
	commit := func(tree, message string, parents ...string) (string, error) {
		args := []string{"commit-tree", "--no-gpg-sign", tree}
		for _, parent := range slices.DeleteFunc(parents, func(p string) bool { return p == "" }) {
			args = append(args, "-p", parent)
		}
		return s.git(ctx, gitCall{stdin: message}, args...)
	}
	base, err := commit(to.Tree, "The files before the attempt", to.Head)
	if err != nil {
		return "", err
	}
	staged, err := s.git(ctx, gitCall{}, "write-tree")
	if err != nil { // An index with conflicts has no tree.
		staged = attempt
	}
	index, err := commit(staged, "The index of the attempt", base, head)
	if err != nil {
		return "", err
	}
	return commit(attempt, message, base, index)
}

// keptBeforeCrash returns the stash that an earlier call of this visit stored, if every file is still as in that stash or as at the point.
func (s Step) keptBeforeCrash(ctx context.Context, to Point, attempt string) (string, error) {
	noted, err := os.ReadFile(s.Files + ".stash")
	if err != nil || len(noted) == 0 {
		return "", nil //nolint:nilerr // This is the visit's first call.
	}
	stash := string(noted)
	stored, err := s.git(ctx, gitCall{}, "stash", "list", "--format=%H")
	if err != nil || !strings.Contains(stored, stash) {
		return "", err
	}
	notBack, backErr := s.differingPaths(ctx, to.Tree, attempt)
	notKept, keptErr := s.differingPaths(ctx, stash, attempt)
	if err := errors.Join(backErr, keptErr); err != nil || slices.ContainsFunc(notBack, func(path string) bool { return slices.Contains(notKept, path) }) {
		return "", err
	}
	return stash, nil
}
