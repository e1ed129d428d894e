package workspace

import (
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/loopdesk/loopdesk/engine/internal/store"
)

func (r Repo) worktreeLink(runID string) string {
	return filepath.Join(r.Top, ".loopdesk", "worktrees", SafeName(runID))
}

// LinkWorktree makes the link by which a run's worktree in dir is found from the checkout.
func (r Repo) LinkWorktree(runID, dir string) error {
	link := r.worktreeLink(runID)
	if err := os.MkdirAll(filepath.Dir(link), 0o755); err != nil {
		return err
	}
	if err := store.IgnoreAll(filepath.Dir(link)); err != nil {
		return err
	}
	return renameio.Symlink(dir, link)
}

// UnlinkWorktree removes the link to a run's worktree in dir, if that worktree is gone.
func (r Repo) UnlinkWorktree(runID, dir string) error {
	link := r.worktreeLink(runID)
	if target, _ := os.Readlink(link); target != dir || exists(dir) {
		return nil
	}
	return os.Remove(link)
}
