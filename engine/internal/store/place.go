package store

import (
	"errors"
	"path/filepath"
)

// DefaultRunsDir is where runs live, below the working directory, unless another folder is named.
const DefaultRunsDir = ".loopdesk/runs"

// PrivateName returns the path that Private does, but from the run's folder.
func (f Folder) PrivateName(name string) string { return filepath.Join(storeName, name) }

// Moving reports whether some process is making a move of the run, such as its first.
func (f Folder) Moving() bool {
	lock, err := acquireWithin(f.Private(moveLock), 0)
	if err == nil {
		lock.Release()
	}
	return errors.Is(err, ErrHeld)
}
