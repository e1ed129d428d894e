// Package finder lists the files of a project, and finds them by a fuzzy name.
package finder

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// MaxWalked is the most files that List finds outside a repository, where the folder may be a whole disk.
const MaxWalked = 200_000

// List returns the files in and below dir, relative to it. In a git repository it leaves out those that are ignored.
// It reports false if there are more files than it has listed.
func List(ctx context.Context, dir string) (names []string, complete bool) {
	names = gitFiles(ctx, dir, "--cached", "--others", "--exclude-standard")
	if names == nil { // This is no repository, or a folder that its repository ignores.
		return walk(ctx, dir)
	}
	deleted := map[string]bool{}
	for _, name := range gitFiles(ctx, dir, "--deleted") {
		deleted[name] = true
	}
	// A name that ends in a slash is that of another repository.
	return slices.DeleteFunc(names, func(name string) bool {
		return deleted[name] || strings.HasSuffix(name, "/") || strings.HasPrefix(name, ".loopdesk/")
	}), true
}

func gitFiles(ctx context.Context, dir string, which ...string) []string {
	// A repository's settings can name a program as its file monitor, and looking for a file must not run one.
	git := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor=false", "ls-files", "-z"}, which...)...)
	git.Dir = dir
	out, err := git.Output()
	if err != nil || len(out) == 0 {
		return nil
	}
	// A file with a merge conflict is listed once for each side.
	return slices.Compact(strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"))
}

// walk lists the nearest folders first, so that those are there even if the list is cut short.
func walk(ctx context.Context, dir string) (names []string, complete bool) {
	for folders := []string{"."}; len(folders) > 0; folders = folders[1:] {
		if len(names) >= MaxWalked || ctx.Err() != nil {
			return names, false
		}
		entries, _ := fs.ReadDir(os.DirFS(dir), folders[0]) // A folder that cannot be read has nothing to offer.
		for _, entry := range entries {
			name := strings.TrimPrefix(folders[0]+"/"+entry.Name(), "./")
			if !entry.IsDir() {
				names = append(names, name)
			} else if !slices.Contains([]string{".git", ".loopdesk", "node_modules"}, entry.Name()) {
				folders = append(folders, name)
			}
		}
	}
	return names, true
}
