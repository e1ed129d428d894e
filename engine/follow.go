package engine

import (
	"context"
	"iter"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/store"
)

const (
	followPace = 25 * time.Millisecond
	// A driver's death changes no file, so a run under way is also looked at this often.
	driverProbe = time.Second
)

// Follow yields the run as it is now, and again whenever anything in its
// folder has changed, logs and documents included, until ctx ends. Changes in
// quick succession come as one. After an error it goes on watching.
func (r *Run) Follow(ctx context.Context) iter.Seq2[Snapshot, error] {
	return func(yield func(Snapshot, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		changed := store.Watch(ctx, r.Dir())
		for {
			s, err := r.Snapshot()
			if !yield(s, err) {
				return
			}
			pace := time.After(followPace)
			if !r.awaitChange(ctx, changed, err == nil && s.Driven && !s.Phase().Waits()) {
				return
			}
			select {
			case <-ctx.Done():
				return
			case <-pace:
			}
		}
	}
}

func (r *Run) awaitChange(ctx context.Context, changed <-chan struct{}, working bool) bool {
	// The first probe comes soon, for a driver that is about to leave.
	for delay := followPace; ; delay = driverProbe {
		var probe <-chan time.Time
		if working {
			probe = time.After(delay)
		}
		select {
		case <-ctx.Done():
			return false
		case <-changed:
			return true
		case <-probe:
			if !r.folder.Driven() {
				return true
			}
		}
	}
}
