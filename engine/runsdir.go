package engine

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/workspace"
)

// FindRunsDir returns the folder of runs that has the run with that id, or any folder of runs if id is empty. It looks
// for a short name, as Open takes it, only if no folder has that very id. It looks below dir, then above dir within the project,
// then in the repository's other checkouts. If there is none, it returns DefaultRunsDir below dir.
func FindRunsDir(ctx context.Context, dir, id string) string {
	own := filepath.Join(dir, DefaultRunsDir)
	if exists(filepath.Join(own, id)) {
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
		tops, _ := repo.Checkouts(ctx)
		for _, top := range slices.Concat([]string{repo.Top}, tops) {
			for prefix := filepath.Clean(repo.Prefix); prefix != "."; prefix = filepath.Dir(prefix) {
				candidates = append(candidates, filepath.Join(top, prefix))
			}
			candidates = append(candidates, top)
		}
	}
	for _, project := range candidates {
		if runs := filepath.Join(project, DefaultRunsDir); exists(filepath.Join(runs, id)) {
			return runs
		}
	}
	for _, project := range slices.Concat([]string{dir}, candidates) {
		if runs := filepath.Join(project, DefaultRunsDir); len(idsFor(id, runs)) > 0 {
			return runs
		}
	}
	return own
}
