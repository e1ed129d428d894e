package engine

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

const (
	// A driver's death changes no file, so runs that are not over are polled rather than watched.
	pollInterval = 250 * time.Millisecond
	// A folder that is being made or deleted cannot be read for a moment.
	unreadableGrace = 2 * time.Second
)

// FollowAll yields what List returns, and again whenever a run has come, gone, made a move, or gained or lost
// its driver, until ctx ends. It holds one watch, and reads a finished run once. After an error it goes on.
func FollowAll(ctx context.Context, runsDir string) iter.Seq2[[]Listing, error] {
	return func(yield func([]Listing, error) bool) {
		s := &runsWatcher{dir: cmp.Or(runsDir, DefaultRunsDir), unwatch: func() {}}
		defer func() { s.unwatch() }()
		tick := time.NewTicker(pollInterval)
		defer tick.Stop()
		for first, rescan := true, true; ; first = false {
			changed := rescan && s.scan(ctx)
			changed = s.refresh(first) || changed
			if (changed || first) && !yield(s.listings(), s.err) {
				return
			}
			select {
			case <-ctx.Done():
				return
			case <-s.changed:
				rescan = true
			case <-tick.C:
				rescan = s.changed == nil
			}
		}
	}
}

// runsWatcher keeps the listings of a folder of runs up to date.
type runsWatcher struct {
	dir     string
	runs    map[string]*watchedRun // by the folder's name
	err     error
	changed <-chan struct{} // nil while there is no folder to watch
	unwatch context.CancelFunc
}

// scan finds the runs that were added or removed. It reports whether a run was removed or the error has changed.
func (s *runsWatcher) scan(ctx context.Context) bool {
	// The watch is made anew, since the folder may be another one by now.
	s.unwatch()
	s.changed = nil
	if exists(s.dir) {
		ctx, s.unwatch = context.WithCancel(ctx)
		s.changed = store.Watch(ctx, s.dir)
	}
	entries, err := runFolders(s.dir)
	runs, kept := make(map[string]*watchedRun, len(entries)), 0
	for _, e := range entries {
		runs[e.Name()] = s.runs[e.Name()]
		if runs[e.Name()] != nil {
			kept++
		} else {
			runs[e.Name()] = &watchedRun{dir: filepath.Join(s.dir, e.Name())}
		}
	}
	news := kept < len(s.runs) || fmt.Sprint(err) != fmt.Sprint(s.err)
	s.runs, s.err = runs, err
	return news
}

func (s *runsWatcher) refresh(first bool) (changed bool) {
	for _, r := range s.runs {
		changed = r.refresh(first) || changed
	}
	return changed
}

func (s *runsWatcher) listings() []Listing {
	listings := make([]Listing, 0, len(s.runs))
	for _, r := range s.runs {
		if r.listing.Dir != "" {
			listings = append(listings, r.listing)
		}
	}
	return newestFirst(listings)
}

// watchedRun is one run of a runsWatcher.
type watchedRun struct {
	dir          string
	listing      Listing // zero until the run has been read
	run          *Run    // kept between refreshes, so that only new records are read
	seen         runVersion
	failingSince time.Time // since when it cannot be read
}

// runVersion changes whenever a run's listing may have changed.
type runVersion struct {
	journal, modified int64
	driven            bool
}

func versionOf(folder store.Folder) runVersion {
	s := runVersion{driven: folder.Driven()}
	if info, err := os.Stat(folder.JournalPath()); err == nil {
		s.journal, s.modified = info.Size(), info.ModTime().UnixNano()
	}
	return s
}

// refresh reads the run if it may have changed, and reports whether its listing has.
func (r *watchedRun) refresh(first bool) bool {
	if s := r.listing.Snapshot; s.State != nil && s.Finished() && !s.Driven {
		r.run = nil
		return false
	}
	now := versionOf(store.Folder(r.dir))
	if r.listing.Dir != "" && now == r.seen {
		return false
	}
	fresh := Listing{Dir: r.dir}
	if r.run == nil {
		r.run, fresh.Err = newRun(r.dir)
	}
	if fresh.Err == nil {
		fresh = r.run.listing()
	}
	if fresh.Err == nil {
		r.failingSince, fresh.Snapshot.State = time.Time{}, machine.Clone(fresh.Snapshot.State)
	} else {
		r.run, r.failingSince = nil, cmp.Or(r.failingSince, time.Now())
		if !first && time.Since(r.failingSince) < unreadableGrace {
			return false
		}
	}
	r.listing, r.seen = fresh, now
	return true
}
