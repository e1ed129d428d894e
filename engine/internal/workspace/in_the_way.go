package workspace

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// change is how one path differs between two commits.
type change struct {
	path           string
	added, deleted bool
	submodule      bool // It is one in the later commit.
	before, after  treeEntry
}

func (r Repo) changesBetween(ctx context.Context, from, to string) ([]change, error) {
	// Each change is two entries: ":OLDMODE NEWMODE OLDHASH NEWHASH STATUS", and then the path.
	entries, err := r.gitList(ctx, invocation{args: []string{"diff-tree", "-r", "-z", "--raw", "--no-renames", from, to, "--"}})
	var changes []change
	for i := 0; i+1 < len(entries); i += 2 {
		fields := strings.Fields(entries[i])
		changes = append(changes, change{
			path: entries[i+1], added: fields[4] == "A", deleted: fields[4] == "D", submodule: fields[1] == gitlinkMode,
			before: treeEntry{mode: fields[0][1:], hash: fields[2]}, after: treeEntry{mode: fields[1], hash: fields[3]},
		})
	}
	return changes, err
}

// inTheWay returns the user's files that the changes would overwrite. It looks at the disk itself, because git overwrites ignored files.
func (r Repo) inTheWay(changes []change, status treeStatus) []string {
	edited, deleted := setOf(status.changed), map[string]string{}
	for _, c := range changes {
		if c.deleted {
			deleted[c.path], deleted[strings.ToLower(c.path)] = c.path, c.path
		}
	}
	// Where names ignore case, a file that is renamed from a to A is found under its new name too.
	goesAway := func(path string) bool {
		old := cmp.Or(deleted[path], deleted[strings.ToLower(path)])
		found, foundErr := os.Lstat(filepath.Join(r.Top, path))
		tracked, trackedErr := os.Lstat(filepath.Join(r.Top, old))
		return old != "" && foundErr == nil && trackedErr == nil && os.SameFile(found, tracked)
	}
	var paths []string
	for _, c := range changes {
		if edited[c.path] {
			paths = append(paths, c.path)
		} else if c.added {
			paths = append(paths, slices.DeleteFunc(r.filesAt(c.path), goesAway)...)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// filesAt returns the files that must go before a path can be written: one in place of a folder on the way, the path itself, or all below it.
func (r Repo) filesAt(path string) []string {
	dir := ""
	for name := range strings.SplitSeq(path, "/") {
		dir = filepath.Join(dir, name)
		if info, err := os.Lstat(filepath.Join(r.Top, dir)); err != nil {
			return nil
		} else if !info.IsDir() {
			return []string{dir}
		}
	}
	var files []string
	_ = filepath.WalkDir(filepath.Join(r.Top, path), func(found string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			files = append(files, strings.TrimPrefix(found, r.Top+"/"))
		}
		return nil
	})
	return files
}

func setOf(paths []string) map[string]bool {
	set := make(map[string]bool, len(paths))
	for _, path := range paths {
		set[path] = true
	}
	return set
}
