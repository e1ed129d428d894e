package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// CheckUntouchedSince returns an error if someone has worked in the worktree after c was ready there.
// That work is no part of c, and the next step would remove it. What a check left before that time does not count.
func (m Merge) CheckUntouchedSince(ctx context.Context, c Candidate, ready time.Time) error {
	if !exists(filepath.Join(m.From.Dir, ".git")) {
		return nil
	}
	status, err := Repo{Top: m.From.Dir, hooks: m.Into.hooks}.status(ctx)
	if err != nil {
		return err
	}
	if status.branch == "" && status.head != c.Tip {
		return fmt.Errorf("%s has commits that were made after its check; put them on a branch with git switch -c NAME there", m.From.Dir)
	}
	edited := slices.DeleteFunc(slices.Concat(status.changed, status.untracked), func(path string) bool {
		info, err := os.Lstat(filepath.Join(m.From.Dir, path))
		return err != nil || !info.ModTime().After(ready) || info.ModTime().After(time.Now())
	})
	if len(edited) > 0 {
		return fmt.Errorf("%s changed in %s after its check; stash that or move it away", ListPaths(edited), m.From.Dir)
	}
	return nil
}
