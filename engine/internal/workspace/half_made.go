package workspace

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
)

// DiscardHalfMade removes what a killed AddWorktree has left of the worktree with that name: its folder, its registration,
// its locks and its branch. If a branch of that name has commits of its own, nothing is removed.
func (r Repo) DiscardHalfMade(ctx context.Context, name string) error {
	unlock, err := r.lockWorktrees(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	branch := r.branchFor(ctx, name)
	ref := "refs/heads/" + branch
	own, err := r.git(ctx, nil, "rev-list", "--ignore-missing", "--max-count=1", ref, "--not", "--exclude="+branch, "--branches", "--remotes", "--tags", "HEAD", "--")
	if err != nil || own != "" {
		return err
	}
	parent, err := worktreesFolder(r.commonDir)
	if err != nil {
		return err
	}
	// A number is added to the name of a folder or a registration if it is taken.
	named := regexp.MustCompile(`^` + regexp.QuoteMeta(name) + `(-?\d+)?$`)
	for _, registration := range r.registrations() {
		dir := registeredFolder(registration)
		data, _ := os.ReadFile(filepath.Join(registration, "HEAD"))
		head := strings.TrimSpace(string(data))
		// While git adds a worktree, its HEAD is at first missing or all zeros.
		beingAdded := strings.Trim(head, "0") == "" && named.MatchString(filepath.Base(registration))
		switch {
		case head != "ref: "+ref && !beingAdded:
			continue
		case dir != "" && filepath.Dir(dir) != parent && !beingAdded:
			return nil // The user has the branch checked out.
		case filepath.Dir(dir) == parent:
			err = errors.Join(removeTree(dir), r.UnlinkWorktree(name, dir))
		case dir != "":
			continue
		}
		if err := errors.Join(err, r.unregister(registration)); err != nil {
			return err
		}
	}
	_ = syscall.Rmdir(filepath.Join(parent, name)) // It is empty if git had not begun.
	if current, err := r.CurrentBranch(ctx); err != nil || current == branch {
		return err
	}
	if err := os.RemoveAll(r.branchLock(branch)); err != nil {
		return err
	}
	return r.DeleteRef(ctx, ref)
}
