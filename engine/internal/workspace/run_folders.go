package workspace

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// inRunFolder returns a function that reports whether a path from the top lies in the folder of any run.
// Git ignores the default folder of runs, but not one that the user has named.
func (r Repo) inRunFolder() func(path string) bool {
	known := map[string]bool{".": false}
	var isOrIsInRun func(dir string) bool
	isOrIsInRun = func(dir string) bool {
		if _, seen := known[dir]; !seen {
			known[dir] = isOrIsInRun(filepath.Dir(dir)) || isRun(store.Folder(filepath.Join(r.Top, dir)))
		}
		return known[dir]
	}
	return func(path string) bool { return isOrIsInRun(filepath.Dir(strings.TrimSuffix(path, "/"))) }
}

func isRun(folder store.Folder) bool {
	_, journalErr := os.Stat(folder.JournalPath())
	_, storeErr := os.Stat(folder.Private(""))
	return journalErr == nil && storeErr == nil
}

// unstageRunFolders takes the new files of runs out of an index, where an agent's git add -A may have put them.
func (s Step) unstageRunFolders(ctx context.Context, index string) error {
	added, err := s.stagedPaths(ctx, index, "--no-renames", "--diff-filter=A")
	inRunFolder := s.Repo.inRunFolder()
	added = slices.DeleteFunc(added, func(path string) bool { return !inRunFolder(path) })
	if err != nil || len(added) == 0 {
		return err
	}
	_, err = s.git(ctx, gitCall{index: index, stdin: strings.Join(added, "\x00")}, "update-index", "--force-remove", "-z", "--stdin")
	return err
}
