package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/dashboard"
	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/viewer"
	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui"
)

// underDashboard drives a run while the terminal shows the dashboard, and the IDE when a key or the run asks for it.
func (f *driveFlags) underDashboard(cmd *cobra.Command, r *engine.Run, before engine.Snapshot) (engine.Snapshot, error) {
	board := &dashboard.Dashboard{Run: r, Tail: f.tail, TailStderr: f.tailStderr, Keys: term.IsTerminal(unix.Stdin)}
	defer serveViewer(board)()
	printer := stream.New(board, r, before)
	printer.Brief = true
	opts := f.options(board)
	opts.Wait, opts.Trace = f.wait || board.Keys, true
	if !cmd.Flags().Changed("live") {
		opts.Live = term.IsTerminal(unix.Stdout) // A script that forces the dashboard with --tui keeps its agents one-way.
	}

	driving, stop := context.WithCancel(cmd.Context())
	defer stop()
	var s engine.Snapshot
	var driveErr error
	done := make(chan struct{})
	go func() {
		defer close(done)
		s, driveErr = r.Drive(driving, opts)
	}()
	leftWaiting, err := f.showDashboardAndIDE(cmd, board, printer, done)
	stop()
	<-done
	if leftWaiting && s.State != nil && s.Phase().Waits() {
		driveErr = nil
	}
	// The run may have gone further in the IDE.
	if now, err := r.Snapshot(); err == nil {
		s = now
		printer.Finish(context.WithoutCancel(driving), s)
	}
	board.Flush(cmd.OutOrStdout())
	return s, errors.Join(err, driveErr)
}

// serveViewer serves the web viewer for the dashboard's run until stop is called.
// If the viewer cannot start, it prints a warning and the run continues.
func serveViewer(board *dashboard.Dashboard) (stop func()) {
	if os.Getenv(viewPortVariable) == "off" {
		return func() {}
	}
	var server *viewer.Server
	dir, id, err := realRunLocation(board.Run)
	if err == nil {
		server, err = startViewer(dir)
	}
	if err != nil {
		fmt.Fprintf(board, "loopdesk: the run goes on without the web viewer: %v\n", err)
		return func() {}
	}
	board.URL = server.URL(id)
	return server.Close
}

// showDashboardAndIDE switches between the dashboard and the IDE until the drive ends.
// It reports whether the user quit while the run was waiting for a person.
func (f *driveFlags) showDashboardAndIDE(cmd *cobra.Command, board *dashboard.Dashboard, printer *stream.Printer, done <-chan struct{}) (bool, error) {
	out := cmd.OutOrStdout()
	for {
		why, err := board.Show(cmd.Context(), out, printer, done)
		if err != nil || why != dashboard.WantsIDE {
			return false, err
		}
		if err := openIDE(cmd, ui.Options{Run: board.Run.Dir()}); err != nil {
			return false, err
		}
		s, err := board.Run.Snapshot()
		if err != nil || s.Phase().Waits() && !f.wait {
			return cmd.Context().Err() == nil, err
		}
		printer.Print(cmd.Context(), s)
	}
}
