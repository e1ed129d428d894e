package engine

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"
)

// Listing is a run in a folder of runs.
type Listing struct {
	Dir string
	// Snapshot has no Loop, since listing compiles none. It has no State either if Err is set.
	Snapshot Snapshot
	Err      error
}

// List reads every run in runsDir, newest first. An empty runsDir is DefaultRunsDir.
func List(runsDir string) ([]Listing, error) {
	runsDir = cmp.Or(runsDir, DefaultRunsDir)
	entries, err := os.ReadDir(runsDir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the runs cannot be listed: %w", err)
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !e.IsDir() })
	listings := make([]Listing, len(entries))
	var readers sync.WaitGroup
	for first, step := 0, runtime.GOMAXPROCS(0); first < step; first++ {
		readers.Go(func() {
			for i := first; i < len(entries); i += step {
				listings[i] = listing(filepath.Join(runsDir, entries[i].Name()))
			}
		})
	}
	readers.Wait()
	slices.SortStableFunc(listings, func(a, b Listing) int { return b.startedAt().Compare(a.startedAt()) })
	return listings, nil
}

func listing(dir string) Listing {
	r, err := newRun(dir)
	if err != nil {
		return Listing{Dir: dir, Err: err}
	}
	driven := r.folder.Driven()
	if err := r.reader.Sync(); err != nil {
		return Listing{Dir: r.Dir(), Err: err}
	}
	return Listing{Dir: r.Dir(), Snapshot: Snapshot{State: r.reader.State, Driven: driven}}
}

func (l Listing) startedAt() time.Time {
	if l.Err != nil {
		return time.Time{}
	}
	return l.Snapshot.StartedAt
}
