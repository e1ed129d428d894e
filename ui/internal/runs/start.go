package runs

import (
	"context"

	"github.com/loopdesk/loopdesk/engine"
)

// Starting reports whether a new run is being prepared or made.
func (t *Tracker) Starting() bool { return t.starting }

// Prepare does slow work for a new run off the goroutine that draws, and then calls done. The run counts as starting meanwhile.
func (t *Tracker) Prepare(work func(context.Context), done func()) {
	t.starting = true
	t.pump.Go(func(ctx context.Context) {
		work(ctx)
		t.pump.Post(func() {
			t.starting = false
			done()
		})
	})
}

// Start makes a run off the goroutine that draws, makes it the current one and drives it. Then it tells done how that went.
func (t *Tracker) Start(create func(context.Context) (*engine.Run, error), done func(error)) {
	var handle *engine.Run
	var snap engine.Snapshot
	var err error
	t.Prepare(func(ctx context.Context) {
		handle, err = create(ctx)
		if err == nil {
			snap, err = handle.Snapshot()
		}
	}, func() {
		if err == nil {
			t.Attach(handle, snap)
			t.Drive(t.current)
		}
		done(err)
	})
}
