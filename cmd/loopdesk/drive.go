package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

// driveFlags are those of every command that drives a run.
type driveFlags struct {
	wait, noSupervisor, trace bool
	detached, live            bool
	breaks                    []string
	tui, noTUI, tailStderr    bool
	tail                      int
}

const longestTail = 40

func (f *driveFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.wait, "wait", false, "when the run needs a person, stay until someone makes the move")
	flags.BoolVar(&f.detached, "detach", false, "go on in the background, as with --wait, and print the run's id")
	flags.StringSliceVar(&f.breaks, "break", nil, "pause before each visit of that `node`; --break= clears the run's breakpoints")
	flags.BoolVar(&f.live, "live", false, "talk to agents two-way, so that messages reach them in mid-turn (on under the dashboard)")
	flags.BoolVar(&f.noSupervisor, "no-supervisor", false, "do not consult the loop's supervisor")
	flags.BoolVar(&f.trace, "trace", false, "write trace.ndjson and trace.json (always on under the dashboard)")
	flags.BoolVar(&f.tui, "tui", false, "show the dashboard even when the output is not a terminal")
	flags.BoolVar(&f.noTUI, "no-tui", false, "print a plain stream even on a terminal")
	flags.IntVar(&f.tail, "tail", 4, "how many `lines` of output the dashboard shows, at most 40")
	flags.BoolVar(&f.tailStderr, "tail-stderr", false, "show a command's stderr in the dashboard too")
}

func (f *driveFlags) options(stderr io.Writer) engine.DriveOptions {
	return engine.DriveOptions{Wait: f.wait, Live: f.live, NoSupervisor: f.noSupervisor, Trace: f.trace, Stderr: stderr}
}

// drive takes a run as far as it goes, and returns how it fared as an exit code.
func (f *driveFlags) drive(cmd *cobra.Command, r *engine.Run) error {
	s, err := r.Snapshot()
	if err != nil {
		return err
	}
	if s.Driven {
		return driven(r)
	}
	if f.detached && !s.Finished() {
		if err := f.detach(cmd.Context(), r); err != nil {
			return err
		}
		sayDetached(cmd, r, s.ID)
		return nil
	}
	show := f.asStream
	f.tail = min(max(f.tail, 0), longestTail)
	if !f.noTUI && (f.tui || term.IsTerminal(unix.Stdout) && os.Getenv("TERM") != "dumb") {
		show = f.underDashboard
	}
	s, err = show(cmd, r, s)
	if errors.Is(err, engine.ErrDriven) {
		return driven(r)
	} else if err != nil {
		return err
	}
	printClosing(cmd, r, s)
	return exitOf(s)
}

// printClosing follows the ending of a run with what came of it, and the next steps.
// It prints to stderr, because scripts may read the ending as the last line of stdout.
func printClosing(cmd *cobra.Command, r *engine.Run, s engine.Snapshot) {
	if s.End == nil {
		return
	}
	untilInterrupted(cmd.Context(), func() {
		if closing := r.Summary(cmd.Context(), s).Closing(); closing != "" {
			fmt.Fprintf(cmd.ErrOrStderr(), "\n%s\n", closing)
		}
	})
}

func (f *driveFlags) asStream(cmd *cobra.Command, r *engine.Run, before engine.Snapshot) (engine.Snapshot, error) {
	printer := stream.New(cmd.OutOrStdout(), r, before)
	printer.Leaves = !f.wait
	stop := printer.Follow(cmd.Context())
	s, err := r.Drive(cmd.Context(), f.options(stream.Safe(cmd.ErrOrStderr())))
	untilInterrupted(cmd.Context(), func() {
		stop()
		if s.State != nil {
			printer.Finish(context.WithoutCancel(cmd.Context()), s)
		}
	})
	return s, err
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
