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
	defer offerViewer(board)()
	printer := stream.New(board, r, before)
	printer.Brief = true
	opts := f.options(board)
	opts.Wait, opts.Trace = f.wait || board.Keys, true

	driving, stop := context.WithCancel(cmd.Context())
	defer stop()
	var s engine.Snapshot
	var driveErr error
	done := make(chan struct{})
	go func() {
		defer close(done)
		s, driveErr = r.Drive(driving, opts)
	}()
	leftWaiting, err := f.attend(cmd, board, printer, done)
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

// offerViewer serves the dashboard's run until stop is called. A viewer that cannot start costs the run one line.
func offerViewer(board *dashboard.Dashboard) (stop func()) {
	if os.Getenv(viewPortVariable) == "off" {
		return func() {}
	}
	var server *viewer.Server
	dir, id, err := locate(board.Run)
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

// attend goes back and forth between the dashboard and the IDE. It reports whether the user left a run that waits.
func (f *driveFlags) attend(cmd *cobra.Command, board *dashboard.Dashboard, printer *stream.Printer, done <-chan struct{}) (bool, error) {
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
