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
	entries, err := runFolders(runsDir)
	if err != nil {
		return nil, err
	}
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
	return newestFirst(listings), nil
}

func runFolders(runsDir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(runsDir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the runs cannot be listed: %w", err)
	}
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !e.IsDir() }), nil
}

func newestFirst(listings []Listing) []Listing {
	slices.SortFunc(listings, func(a, b Listing) int { return cmp.Or(b.startedAt().Compare(a.startedAt()), cmp.Compare(a.Dir, b.Dir)) })
	return listings
}

func listing(dir string) Listing {
	r, err := newRun(dir)
	if err != nil {
		return Listing{Dir: dir, Err: err}
	}
	return r.listing()
}

// listing shares its state with the handle's reader.
func (r *Run) listing() Listing {
	driven := r.folder.Driven()
	if err := r.reader.Sync(); err != nil {
		return Listing{Dir: r.Dir(), Err: err}
	}
	return Listing{Dir: r.Dir(), Snapshot: Snapshot{State: r.reader.State, Driven: r.driven(r.reader.State, driven), answered: r.childAnswered(r.reader.State)}}
}

func (l Listing) startedAt() time.Time {
	if l.Err != nil {
		return time.Time{}
	}
	return l.Snapshot.StartedAt
}
