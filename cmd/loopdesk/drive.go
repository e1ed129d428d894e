package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

// driveFlags are those of every command that drives a run.
type driveFlags struct {
	wait bool
}

func (f *driveFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.wait, "wait", false, "when the run needs a person, stay until someone makes the move")
}

// drive takes a run as far as it goes, and returns how it fared as an exit code.
func (f *driveFlags) drive(cmd *cobra.Command, r *engine.Run) error {
	before, err := r.Snapshot()
	if err != nil {
		return err
	}
	if before.Driven {
		return driven(r)
	}
	printer := stream.New(cmd.OutOrStdout(), r, before)
	stop := printer.Follow(cmd.Context())
	s, err := r.Drive(cmd.Context(), engine.DriveOptions{Wait: f.wait})
	if errors.Is(err, engine.ErrDriven) {
		stop()
		return driven(r)
	}
	untilInterrupted(cmd.Context(), func() {
		if stop(); s.State != nil {
			printer.Finish(context.WithoutCancel(cmd.Context()), s)
		}
	})
	if err != nil {
		return err
	}
	return exitOf(s)
}

func driven(r *engine.Run) error {
	return fmt.Errorf("%w; it goes on by itself, and loopdesk show --run %s tells where it is", engine.ErrDriven, stream.Quote(r.Path("")))
}

func exitOf(s engine.Snapshot) error {
	switch {
	case s.End == nil:
		return exit(exitWaits)
	case s.End.Status != engine.StatusOK:
		return exit(exitEndedBadly)
	}
	return nil
}

// untilInterrupted waits for the last output, but after an interrupt only
// briefly, since its reader may have stopped reading.
func untilInterrupted(ctx context.Context, output func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		output()
	}()
	select {
	case <-done:
	case <-ctx.Done():
		select {
		case <-done:
		case <-time.After(2 * time.Second):
		}
	}
}
