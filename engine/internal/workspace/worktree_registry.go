package workspace

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// lockWorktrees keeps our other commands from adding or removing a worktree. Git fails if it comes upon one that is half registered.
func (r Repo) lockWorktrees(ctx context.Context) (unlock func(), err error) {
	commonDir, err := r.CommonDir(ctx)
	if err != nil {
		return nil, err
	}
	return lockFile(ctx, filepath.Join(commonDir, "loopdesk-worktrees.guard"))
}

// lockFile takes a lock that ends with this process at the latest.
func lockFile(ctx context.Context, path string) (unlock func(), err error) {
	lock := flock.New(path)
	_, err = lock.TryLockContext(ctx, 5*time.Millisecond)
	return func() { _ = lock.Unlock() }, err
}

// registrations returns the folders in which git keeps what belongs to each linked worktree.
func (r Repo) registrations() []string {
	parent := filepath.Join(r.commonDir, "worktrees")
	entries, _ := os.ReadDir(parent) // It is not there before the first worktree.
	var dirs []string
	for _, entry := range entries {
		dirs = append(dirs, filepath.Join(parent, entry.Name()))
	}
	return dirs
}

// registeredFolder returns the top of the worktree that a registration is for, or "" if it does not say yet.
func registeredFolder(registration string) string {
	data, _ := os.ReadFile(filepath.Join(registration, "gitdir"))
	dotGit := strings.TrimSuffix(string(data), "\n")
	if dotGit == "" {
		return ""
	} else if !filepath.IsAbs(dotGit) {
		dotGit = filepath.Join(registration, dotGit)
	}
	return filepath.Dir(dotGit)
}

// registrationOf returns the registration of the worktree in dir, or "".
func (r Repo) registrationOf(dir string) string {
	for _, registration := range r.registrations() {
		if registeredFolder(registration) == dir {
			return registration
		}
	}
	return ""
}

// unregister removes a registration, if one is given. It is first moved aside, so that a kill never leaves git with half of one.
// The caller holds lockWorktrees.
func (r Repo) unregister(registration string) error {
	trash := filepath.Join(r.commonDir, "loopdesk-removed")
	if err := os.RemoveAll(trash); err != nil || registration == "" {
		return err
	}
	if err := os.Rename(registration, trash); err != nil {
		return err
	}
	return os.RemoveAll(trash)
}

// removeTree removes a folder, even if a build has made folders in it read-only.
func removeTree(top string) error {
	if os.RemoveAll(top) == nil {
		return nil
	}
	_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // The removal reports what this could not open up.
		}
		return nil
	})
	return os.RemoveAll(top)
}
