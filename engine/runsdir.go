package engine

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/workspace"
)

// FindRunsDir returns the folder of runs for someone who stands in dir. That is DefaultRunsDir below dir if it
// exists, or else the nearest one above dir in the same repository, or that of the checkout which dir is a
// worktree of. If there is none, it is DefaultRunsDir below dir.
func FindRunsDir(ctx context.Context, dir string) string {
	own := filepath.Join(dir, DefaultRunsDir)
	if exists(own) {
		return own
	}
	var candidates []string
	repo, err := workspace.Find(ctx, dir)
	if err != nil { // Outside git, a project ends below the home folder.
		home, _ := os.UserHomeDir()
		for here, _ := filepath.Abs(dir); here != filepath.Dir(here) && filepath.Dir(here) != home; here = filepath.Dir(here) {
			candidates = append(candidates, filepath.Dir(here))
		}
	} else {
		// A run's worktree is made from any checkout of the repository, and the first is the likeliest.
		tops, _ := repo.Checkouts(ctx)
		for _, top := range slices.Concat([]string{repo.Top}, tops) {
			for prefix := filepath.Clean(repo.Prefix); prefix != "."; prefix = filepath.Dir(prefix) {
				candidates = append(candidates, filepath.Join(top, prefix))
			}
			candidates = append(candidates, top)
		}
	}
	for _, project := range candidates {
		if runs := filepath.Join(project, DefaultRunsDir); exists(runs) {
			return runs
		}
	}
	return own
}
