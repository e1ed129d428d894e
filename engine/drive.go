package engine

import (
	"context"
	"errors"
	"io"

	"github.com/loopdesk/loopdesk/engine/internal/drive"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// ErrDriven is returned by Drive when the run has a driver already.
var ErrDriven = errors.New("another process drives this run")

// DriveOptions say how to drive a run.
type DriveOptions struct {
	// Wait stays with a run that waits for a person, and goes on when anyone makes the move.
	Wait bool
	// NoSupervisor lets the run do what it would if the loop had no supervisor.
	NoSupervisor bool
	// Trace writes trace.ndjson and trace.json, as a trace_file observer does.
	Trace bool
	// Stderr gets the lines of a console observer, and observers' failures. Nil drops them.
	Stderr io.Writer
}

// Drive executes the run's nodes until it ends or, without Wait, needs a
// person. It also resumes a run that was interrupted. How the run fared is in
// the snapshot, not in the error. When ctx ends, Drive ends the processes that
// it started, leaves the run resumable and returns ctx's error.
func (r *Run) Drive(ctx context.Context, opts DriveOptions) (Snapshot, error) {
	l, err := r.ledger()
	if err != nil {
		return Snapshot{}, err
	}
	err = drive.Run(ctx, l, drive.Options{Wait: opts.Wait, NoSupervisor: opts.NoSupervisor})
	if errors.Is(err, store.ErrHeld) {
		err = ErrDriven
	}
	r.keep(l)
	s, readErr := r.Snapshot()
	if err == nil {
		err = readErr
	}
	return s, err
}
