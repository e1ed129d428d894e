package runs

import (
	"context"
	"slices"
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
	leave      context.CancelFunc // has that driver hand the run on after the nodes under way
	again      bool               // it is to be resumed once that driver has left
	unfollow   context.CancelFunc
	wanted     bool // its dialog was asked for before it was read
	ticking    bool
}

// working reports whether some process is taking the run forward.
func (r *run) working() bool {
	phase := r.snap.Phase()
	return (r.snap.Driven || r.stop != nil) && phase != engine.Ended && !phase.Waits()
}

// Attach opens a run and makes it the current one, without driving it.
func (s *Side) Attach(handle *engine.Run, snap engine.Snapshot) {
	s.turnTo(s.track(handle, snap))
	s.tally()
}

// track opens a run, unless it is open.
func (s *Side) track(handle *engine.Run, snap engine.Snapshot) *run {
	if r := s.opened(handle.Dir()); r != nil {
		return r
	}
	following, unfollow := context.WithCancel(context.Background())
	r := &run{handle: handle, snap: snap, unfollow: unfollow, judge: &judge{handle: handle, last: map[string]judgement{}}}
	s.open = append(s.open, r)
	s.pump.Go(func(ide context.Context) {
		defer context.AfterFunc(ide, unfollow)()
		s.follow(following, r)
	})
	return r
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
	if !slices.Contains(s.open, r) {
		return
	}
	moved := snap.Seq != r.snap.Seq || snap.Driven != r.snap.Driven
	r.snap = snap
	if moved {
		s.tally()
	}
	s.shelve(r, shelf)
	s.ask(r, wait)
	s.tick(r)
	s.retire(r)
}

// tick shows the run, and again each second while it works, so that its clocks move.
func (s *Side) tick(r *run) {
	if r != s.current {
		return
	}
	s.refresh()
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

// report shows an error from any goroutine, unless it only says that ctx has ended.
func (s *Side) report(ctx context.Context, err error) {
	if ctx.Err() == nil {
		s.pump.Post(func() { s.shell.Say(themes.Error, err.Error()) })
	}
}
