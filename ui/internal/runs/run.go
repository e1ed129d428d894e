package runs

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
)

// Run is an open run, whoever drives it.
type Run struct {
	Handle    *engine.Run
	Snap      engine.Snapshot
	Documents Documents

	verdicts        verdictCache
	stop            context.CancelFunc // It is set while this IDE drives the run.
	handOn          context.CancelFunc // It has that driver leave after the nodes under way.
	resumeAfterStop bool
	unfollow        context.CancelFunc
	ticking         bool
}

// Working reports whether some process is taking the run forward. It is false for a nil run.
func (r *Run) Working() bool {
	if r == nil {
		return false
	}
	phase := r.Snap.Phase()
	return (r.Snap.Driven || r.DrivenHere()) && phase != engine.Ended && !phase.Waits()
}

// Paused reports whether the run holds before a visit. It is false for a nil run.
func (r *Run) Paused() bool { return r != nil && r.Snap.Phase() == engine.Paused }

// DrivenHere reports whether this IDE drives the run.
func (r *Run) DrivenHere() bool { return r.stop != nil }

// Path returns the absolute path of a file in the run's folder.
func (r *Run) Path(file string) string { return filepath.Join(r.Handle.Dir(), file) }

// Attach opens a run and makes it the current one, without driving it.
func (t *Tracker) Attach(handle *engine.Run, snap engine.Snapshot) {
	t.makeCurrent(t.Open(handle, snap))
	callAll(t.listeners.list)
}

// Open starts to follow a run, unless it is open already.
func (t *Tracker) Open(handle *engine.Run, snap engine.Snapshot) *Run {
	if r := t.Find(handle.Dir()); r != nil {
		return r
	}
	following, unfollow := context.WithCancel(context.Background())
	r := &Run{Handle: handle, Snap: snap, unfollow: unfollow}
	t.open = append(t.open, r)
	t.pump.Go(func(ide context.Context) {
		defer context.AfterFunc(ide, unfollow)()
		t.follow(following, r)
	})
	return r
}

// Find returns the open run in that folder, or nil.
func (t *Tracker) Find(dir string) *Run {
	if at := slices.IndexFunc(t.open, func(r *Run) bool { return r.Handle.Dir() == dir }); at >= 0 {
		return t.open[at]
	}
	return nil
}

// Close stops following a run.
func (t *Tracker) Close(r *Run) {
	r.unfollow()
	if at := IndexOf(t.listed, r.Handle.Dir()); at >= 0 && t.listed[at].Err == nil && t.listed[at].Snapshot.Seq <= r.Snap.Seq {
		t.listed[at].Snapshot = r.Snap // The listing may be a moment behind.
	}
	t.open = slices.DeleteFunc(t.open, func(other *Run) bool { return other == r })
	if r == t.current {
		t.makeCurrent(nil)
	}
	for _, f := range t.listeners.close {
		f(r)
	}
}

// makeCurrent makes r the run that the tabs show. With nil they show none.
func (t *Tracker) makeCurrent(r *Run) {
	old := t.current
	t.current = r
	if old != nil && old != r {
		for _, f := range t.listeners.hide {
			f(old)
		}
		t.closeIfDone(old)
	}
	t.show(r)
}

// closeIfDone closes a run that is finished and out of sight.
func (t *Tracker) closeIfDone(r *Run) {
	if !r.Snap.Finished() || r == t.current || r.DrivenHere() {
		return
	}
	t.Close(r)
}
