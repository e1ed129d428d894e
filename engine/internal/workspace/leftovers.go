package workspace

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"

	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// Leftovers are the uncommitted files that a conflict or a check has left in a worktree. They tell a later mend apart from those.
type Leftovers struct {
	New  []string          `json:"new,omitempty"`  // the untracked paths
	Sums map[string]string `json:"sums,omitempty"` // the content of each tracked path that has changed
}

// NoteLeftovers returns the leftovers of the worktree in dir, and stores them in a file. If that file is there, it returns those.
func NoteLeftovers(ctx context.Context, dir, file string) (Leftovers, error) {
	if exists(file) {
		return ReadLeftovers(file)
	}
	r := Repo{Top: dir}
	status, err := r.status(ctx)
	if err != nil {
		return Leftovers{}, err
	}
	left := Leftovers{New: status.untracked, Sums: map[string]string{}}
	for _, path := range slices.Concat(status.changed, status.unmerged) {
		left.Sums[path] = r.sumOf(path)
	}
	data, err := json.Marshal(left)
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(file), 0o700)); err != nil {
		return Leftovers{}, err
	}
	return left, renameio.WriteFile(file, data, 0o600)
}

// ReadLeftovers returns what NoteLeftovers has stored. Without the file, there are none.
func ReadLeftovers(file string) (Leftovers, error) {
	var left Leftovers
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return left, nil
	} else if err != nil {
		return left, err
	}
	return left, json.Unmarshal(data, &left)
}

// sumOf returns a hash of what a path holds. It is never empty.
func (r Repo) sumOf(path string) string {
	data, err := contentOf(filepath.Join(r.Top, path))
	if err != nil {
		return "none"
	}
	return store.Sum(data)
}

// contentOf returns a file's bytes or, as git does for a link, its target.
func contentOf(path string) ([]byte, error) {
	if target, err := os.Readlink(path); err == nil {
		return []byte(target), nil
	}
	return os.ReadFile(path)
}
