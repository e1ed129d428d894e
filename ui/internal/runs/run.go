package runs

import (
	"context"
	"errors"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// run is an open run, whoever drives it.
type run struct {
	handle     *engine.Run
	snap       engine.Snapshot
	shelf      shelf
	judge      *judge
	restoring  *dialog.Box // the latest offer to restore frozen files
	visitDraft *visitDraft // the latest that was opened
	asking     asking
	stop       context.CancelFunc // set while this IDE drives it
	ticking    bool
}

// working reports whether some process is taking the run forward.
func (r *run) working() bool {
	phase := r.snap.Phase()
	return (r.snap.Driven || r.stop != nil) && phase != engine.Ended && !phase.Waits()
}

// Attach opens a run and makes it the current one, without driving it.
func (s *Side) Attach(handle *engine.Run, snap engine.Snapshot) {
	for _, r := range s.open {
		if r.snap.ID == snap.ID {
			s.current = r
			s.refresh()
			return
		}
	}
	r := &run{handle: handle, snap: snap, judge: &judge{handle: handle, last: map[string]judgement{}}}
	s.open, s.current = append(s.open, r), r
	s.refresh()
	s.pump.Go(func(ctx context.Context) { s.follow(ctx, r) })
}

// follow reads the run whenever its folder changes, and hands each reading to the screen.
func (s *Side) follow(ctx context.Context, r *run) {
	var last shelf
	for snap, err := range r.handle.Follow(ctx) {
		if err != nil {
			s.report(ctx, err)
			continue
		}
		// The wait comes first, so that an offer to restore has closed by the time that its restore changes the moves.
		wait := readWait(ctx, r.handle, snap)
		if fresh, err := readShelf(r.handle, snap); err != nil {
			s.report(ctx, err)
		} else {
			last = fresh
		}
		shelf := last
		s.pump.Post(func() { s.update(r, snap, shelf, wait) })
		if snap.Phase() == engine.Ended && !snap.Interrupted() && len(shelf.documents) == 0 {
			return
		}
	}
}

func (s *Side) update(r *run, snap engine.Snapshot, shelf shelf, wait wait) {
	r.snap = snap
	s.shelve(r, shelf)
	s.ask(r, wait)
	s.tick(r)
}

// tick shows the run, and again each second while it works, so that its clocks move.
func (s *Side) tick(r *run) {
	if r == s.current {
		s.refresh()
	}
	if r.ticking || !r.working() {
		return
	}
	r.ticking = true
	time.AfterFunc(time.Second, func() {
		s.pump.Post(func() {
			r.ticking = false
			s.tick(r)
		})
	})
}

// drive takes the run on, unless it has a driver.
func (s *Side) drive(r *run) {
	if r.stop != nil {
		return
	}
	driving, stop := context.WithCancel(context.Background())
	r.stop = stop
	s.pump.Go(func(ide context.Context) {
		defer stop()
		defer context.AfterFunc(ide, stop)()
		if _, err := r.handle.Drive(driving, engine.DriveOptions{Wait: true}); err != nil && !errors.Is(err, engine.ErrDriven) {
			s.report(driving, err)
		}
		s.pump.Post(func() { r.stop = nil })
	})
}

// report shows an error from any goroutine, unless it only says that ctx has ended.
func (s *Side) report(ctx context.Context, err error) {
	if ctx.Err() == nil {
		s.pump.Post(func() { s.shell.Say(themes.Error, err.Error()) })
	}
}
