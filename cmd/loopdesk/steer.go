package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui"
)

// runArgument makes cmd act on the run that its first argument names.
func runArgument(cmd *cobra.Command, act func(r *engine.Run, more []string) error) *cobra.Command {
	if cmd.Args == nil {
		cmd.Args = arguments(1, 1)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		r, err := openRun(cmd, args[0])
		if err != nil {
			return err
		}
		return act(r, args[1:])
	}
	return cmd
}

func attachCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "attach RUN", Short: "Open a run in the IDE, whoever drives it", Example: "  loopdesk attach nightly"}
	return runArgument(cmd, func(r *engine.Run, _ []string) error { return openIDE(cmd, ui.Options{Run: r.Dir()}) })
}

func pauseCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "pause RUN", Short: "Hold a run before its next node; what is running finishes", Example: "  loopdesk pause nightly"}
	return runArgument(cmd, func(r *engine.Run, _ []string) error {
		s, err := r.Pause(cmd.Context())
		if err != nil {
			return err
		}
		how := "the run will pause before its next node"
		if s.Phase() == engine.Paused {
			how = "the run is paused before " + s.At
		}
		fmt.Fprintf(stream.Safe(cmd.OutOrStdout()), "%s\n  to go on: loopdesk resume %s\n", how, stream.Quote(r.Path("")))
		return nil
	})
}

// driverExitWait is how long abort waits for the driver, which takes up to three seconds to end its processes.
const driverExitWait = 5 * time.Second

func abortCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "abort RUN", Short: "End a run for good, and whatever it is running", Example: "  loopdesk abort nightly"}
	return runArgument(cmd, func(r *engine.Run, _ []string) error {
		s, err := r.Abort(cmd.Context())
		if err != nil {
			return err
		}
		if !awaitDriverExit(cmd.Context(), r) {
			fmt.Fprintln(cmd.ErrOrStderr(), "The run's driver has not left yet. If it is suspended, it leaves once it is continued.")
		}
		if s.Loop.Finally != "" {
			s, err = r.Snapshot()
			if err != nil {
				return err
			}
			if v := s.Latest(s.Loop.Finally); v != nil && s.Finished() {
				fmt.Fprintln(stream.Safe(cmd.OutOrStdout()), stream.Result(s, v))
			}
		}
		fmt.Fprintln(stream.Safe(cmd.OutOrStdout()), stream.Ending(cmd.Context(), r, s))
		return cmd.Context().Err()
	})
}

// awaitDriverExit waits for the driver of an aborted run to end its processes, run the finally node and leave.
// It is false if the driver takes too long over the first of those.
func awaitDriverExit(ctx context.Context, r *engine.Run) bool {
	waiting, cancel := context.WithCancel(ctx)
	defer cancel()
	giveUp := time.AfterFunc(driverExitWait, cancel)
	defer giveUp.Stop()
	for s, err := range r.Follow(waiting) {
		if err != nil || !s.Driven {
			return true
		}
		if s.Latest(s.Loop.Finally) != nil { // That node has a timeout of its own.
			giveUp.Stop()
		}
	}
	return ctx.Err() != nil
}
