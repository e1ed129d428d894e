package runs

import (
	"context"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

// follow reads the run whenever its folder changes, and hands each reading to the goroutine that draws.
func (t *Tracker) follow(ctx context.Context, r *Run) {
	var latest Documents
	for snap, err := range r.Handle.Follow(ctx) {
		if err != nil {
			t.Report(ctx, err)
			continue
		}
		// The readers come first, so that an offer to restore has closed by the time that its restore changes the moves.
		var readings []func(*Run)
		for _, read := range t.listeners.readers {
			readings = append(readings, read(ctx, r.Handle, snap))
		}
		if fresh, err := readDocuments(r.Handle, snap); err != nil {
			t.Report(ctx, err)
		} else {
			latest = fresh
		}
		documents := latest
		t.pump.Post(func() { t.update(r, snap, documents, readings) })
		if snap.Finished() && !snap.Driven && len(documents.Files) == 0 {
			return
		}
	}
}

func (t *Tracker) update(r *Run, snap engine.Snapshot, documents Documents, readings []func(*Run)) {
	if !slices.Contains(t.open, r) {
		return
	}
	moved, before := snap.Seq != r.Snap.Seq || snap.Driven != r.Snap.Driven, r.Documents
	r.Snap, r.Documents = snap, documents
	if moved {
		callAll(t.listeners.list)
	}
	for _, f := range t.listeners.documents {
		f(r, before)
	}
	for _, apply := range readings {
		apply(r)
	}
	t.show(r)
	t.closeIfDone(r)
}

// show has the tabs show r if it is the current run, and again each second while it works, so that its clocks move.
func (t *Tracker) show(r *Run) {
	if r != t.current {
		return
	}
	callAll(t.listeners.show)
	if !r.Working() || r.ticking {
		return
	}
	r.ticking = true
	t.pump.PostAfter(time.Second, func() {
		r.ticking = false
		t.show(r)
	})
}
