package workspace

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Point is a state of the working tree to go back to.
type Point struct {
	Head    string   // Head is empty before the first commit.
	Tree    string   // Tree has the files, untracked ones too.
	LeftOut []string // LeftOut are paths that were there but are not in Tree. A revert leaves them alone.
}

// Revert puts the files and the branch back to a point. It first keeps what it takes away as a stash
// with that message, and returns the stash, or "" if nothing had changed. Files that git ignores stay.
func (s Step) Revert(ctx context.Context, to Point, message string) (stash string, err error) {
	if err := s.checkBranch(ctx); err != nil {
		return "", err
	}
	index, err := s.copyOfIndex()
	if err != nil {
		return "", err
	}
	defer func() { _ = os.Remove(index) }()
	// Listing clears the marks that hide edits from git, so that the stash has those edits too.
	if _, _, err := (scratchIndex{s.Repo, []string{"GIT_INDEX_FILE=" + index}}).list(ctx); err != nil {
		return "", err
	}
	newPaths, err := s.untracked(ctx, index, to.LeftOut)
	if err != nil {
		return "", err
	}
	if err := s.stage(ctx, index, slices.DeleteFunc(newPaths, isRepository)); err != nil {
		return "", err
	}
	attempt, err := s.git(ctx, gitCall{index: index}, "write-tree")
	if err != nil {
		return "", err
	}
	stash, err = s.keepAttempt(ctx, to, attempt, message)
	if err == nil {
		err = s.restoreFiles(ctx, index, to, attempt)
	}
	if err == nil {
		err = s.restoreSubmodules(ctx, to, attempt)
	}
	if err == nil {
		err = s.resetBranch(ctx, to.Head)
	}
	return stash, err
}

func (s Step) differingPaths(ctx context.Context, a, b string, filters ...string) ([]string, error) {
	return s.paths(ctx, "", slices.Concat([]string{"diff-tree", "-r", "-z", "--name-only"}, filters, []string{a, b})...)
}

// restoreFiles writes the point's files, and then takes away those that it does not have.
// In that order, what the user ignores is safe even if the attempt changed a .gitignore.
func (s Step) restoreFiles(ctx context.Context, index string, to Point, attempt string) error {
	changed, err := s.differingPaths(ctx, to.Tree, attempt, "--diff-filter=a")
	if err != nil {
		return err
	}
	changed = slices.DeleteFunc(changed, s.Repo.inRunFolder()) // If git tracks a run's folder, its journal must not go back.
	added, err := s.differingPaths(ctx, to.Tree, attempt, "--diff-filter=A")
	if err != nil {
		return err
	}
	if _, err := s.git(ctx, gitCall{index: index}, "read-tree", to.Tree); err != nil {
		return err
	}
	if _, err := s.git(ctx, gitCall{index: index, stdin: strings.Join(changed, "\x00")}, "checkout-index", "--force", "-z", "--stdin"); err != nil {
		return err
	}
	slices.Sort(added)
	for { // Taking away a new .gitignore can bring more files to light.
		extra, err := s.untracked(ctx, index, to.LeftOut)
		if err != nil || len(extra) == 0 {
			return err
		}
		for _, path := range extra {
			_, stashed := slices.BinarySearch(added, path)
			if err := s.takeAway(path, stashed); err != nil {
				return err
			}
		}
	}
}

// takeAway removes a new path, and the folders that this empties. One that the stash does not have is moved to the run's folder.
func (s Step) takeAway(path string, stashed bool) error {
	from, kept := filepath.Join(s.Repo.Top, path), filepath.Join(s.Files+".removed", path)
	var err error
	if stashed {
		err = os.Remove(from)
	} else {
		err = cmp.Or(os.MkdirAll(filepath.Dir(kept), 0o700), os.Rename(from, kept))
		fmt.Fprintf(s.Stdout, "A stash cannot hold %s, so it is moved to %s\n", path, kept)
	}
	workDir := filepath.Join(s.Repo.Top, s.Repo.Prefix)
	for dir := filepath.Dir(from); err == nil && dir != s.Repo.Top && dir != workDir && syscall.Rmdir(dir) == nil; {
		dir = filepath.Dir(dir)
	}
	return err
}

// resetBranch moves the branch and the index, and leaves the files as they are.
func (s Step) resetBranch(ctx context.Context, head string) error {
	if head != "" {
		_, err := s.git(ctx, gitCall{}, "reset", "--quiet", "--mixed", head, "--")
		return err
	}
	_, refErr := s.git(ctx, gitCall{}, "update-ref", "-d", "HEAD")
	_, indexErr := s.git(ctx, gitCall{}, "read-tree", "--empty")
	return cmp.Or(refErr, indexErr)
}

// restoreSubmodules checks out the point's commit in each submodule that the attempt has moved, or the next commit would take the move in.
func (s Step) restoreSubmodules(ctx context.Context, to Point, attempt string) error {
	// Each change is two entries: ":OLDMODE NEWMODE OLDHASH NEWHASH STATUS", and then the path.
	entries, err := s.paths(ctx, "", "diff-tree", "-r", "-z", "--raw", "--ignore-submodules=none", "--diff-filter=M", to.Tree, attempt)
	for i := 0; err == nil && i+1 < len(entries); i += 2 {
		if fields, path := strings.Fields(entries[i]), entries[i+1]; fields[0] == ":160000" {
			fmt.Fprintf(s.Stdout, "The submodule %s goes back from %.12s to %.12s.\n", path, fields[3], fields[2])
			_, err = s.git(ctx, gitCall{}, "-C", path, "checkout", "--quiet", "--detach", fields[2])
		}
	}
	return err
}
