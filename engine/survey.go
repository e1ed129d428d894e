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
	// A driver's death changes no file, so runs that are not over are looked at in place of being watched.
	surveyPace = 250 * time.Millisecond
	// A folder that is being made or deleted cannot be read for a moment.
	unreadableGrace = 2 * time.Second
)

// FollowAll yields what List returns, and again whenever a run has come, gone, made a move, or gained or lost
// its driver, until ctx ends. It holds one watch, and reads a finished run once. After an error it goes on.
func FollowAll(ctx context.Context, runsDir string) iter.Seq2[[]Listing, error] {
	return func(yield func([]Listing, error) bool) {
		s := &survey{dir: cmp.Or(runsDir, DefaultRunsDir), unwatch: func() {}}
		defer func() { s.unwatch() }()
		tick := time.NewTicker(surveyPace)
		defer tick.Stop()
		for first, rescan := true, true; ; first = false {
			changed := rescan && s.scan(ctx)
			changed = s.look(first) || changed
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

// survey is what is known of a folder of runs.
type survey struct {
	dir     string
	runs    map[string]*surveyed // by the folder's name
	err     error
	changed <-chan struct{} // nil while there is no folder to watch
	unwatch context.CancelFunc
}

// scan finds the runs that have come and gone, and reports whether there is news.
func (s *survey) scan(ctx context.Context) bool {
	// The watch is made anew, since the folder may be another one by now.
	s.unwatch()
	s.changed = nil
	if exists(s.dir) {
		ctx, s.unwatch = context.WithCancel(ctx)
		s.changed = store.Watch(ctx, s.dir)
	}
	entries, err := runFolders(s.dir)
	runs, kept := make(map[string]*surveyed, len(entries)), 0
	for _, e := range entries {
		runs[e.Name()] = s.runs[e.Name()]
		if runs[e.Name()] != nil {
			kept++
		} else {
			runs[e.Name()] = &surveyed{dir: filepath.Join(s.dir, e.Name())}
		}
	}
	news := kept < len(s.runs) || fmt.Sprint(err) != fmt.Sprint(s.err)
	s.runs, s.err = runs, err
	return news
}

func (s *survey) look(first bool) (changed bool) {
	for _, r := range s.runs {
		changed = r.look(first) || changed
	}
	return changed
}

func (s *survey) listings() []Listing {
	listings := make([]Listing, 0, len(s.runs))
	for _, r := range s.runs {
		if r.listing.Dir != "" {
			listings = append(listings, r.listing)
		}
	}
	return newestFirst(listings)
}

// surveyed is one run of a survey.
type surveyed struct {
	dir     string
	listing Listing // zero until there is something to tell
	run     *Run    // kept between looks, so that only new records are read
	seen    stamp
	failing time.Time // since when it cannot be read
}

// stamp differs whenever a run's listing may.
type stamp struct {
	journal, modified int64
	driven            bool
}

func stampOf(folder store.Folder) stamp {
	s := stamp{driven: folder.Driven()}
	if info, err := os.Stat(folder.JournalPath()); err == nil {
		s.journal, s.modified = info.Size(), info.ModTime().UnixNano()
	}
	return s
}

// look reads the run if it may have changed, and reports whether its listing has.
func (r *surveyed) look(first bool) bool {
	if s := r.listing.Snapshot; s.State != nil && s.Finished() && !s.Driven {
		r.run = nil
		return false
	}
	now := stampOf(store.Folder(r.dir))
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
		r.failing, fresh.Snapshot.State = time.Time{}, machine.Clone(fresh.Snapshot.State)
	} else {
		r.run, r.failing = nil, cmp.Or(r.failing, time.Now())
		if !first && time.Since(r.failing) < unreadableGrace {
			return false
		}
	}
	r.listing, r.seen = fresh, now
	return true
}
