package workspace

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// The limits on the untracked files of one snapshot, in bytes.
const (
	MaxUntrackedFile  = 5 << 20
	MaxUntrackedTotal = 100 << 20
)

// chooseUntracked splits untracked paths into those that a snapshot keeps and the others. If there is too much, the largest go.
func (r Repo) chooseUntracked(paths []string) (kept, leftOut []string) {
	type file struct {
		path string
		size int64
	}
	var files []file
	for _, path := range paths {
		full := filepath.Join(r.Top, path)
		switch info, err := os.Lstat(full); {
		case errors.Is(err, fs.ErrNotExist): // It was deleted meanwhile.
		case err != nil, info.IsDir(), info.Size() > MaxUntrackedFile, info.Mode().IsRegular() && unix.Access(full, unix.R_OK) != nil:
			leftOut = append(leftOut, strings.TrimSuffix(path, "/")) // Git lists a folder only if it is a repository.
		default:
			files = append(files, file{path, info.Size()})
		}
	}
	slices.SortStableFunc(files, func(a, b file) int { return cmp.Compare(a.size, b.size) })
	var total int64
	for _, f := range files {
		total += f.size
		if total <= MaxUntrackedTotal {
			kept = append(kept, f.path)
		} else {
			leftOut = append(leftOut, f.path)
		}
	}
	slices.Sort(kept) // Git adds paths fastest in the order of its index.
	return kept, leftOut
}

// sizeOf returns the size of those of the files that exist.
func (r Repo) sizeOf(paths []string) int64 {
	var total int64
	for _, path := range paths {
		if info, err := os.Lstat(filepath.Join(r.Top, path)); err == nil {
			total += info.Size()
		}
	}
	return total
}
