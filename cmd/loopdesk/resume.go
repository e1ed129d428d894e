package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func resumeCommand() *cobra.Command {
	var f driveFlags
	var step bool
	cmd := &cobra.Command{
		Use:     "resume RUN",
		Short:   "Continue a run that was interrupted, paused or answered",
		Example: "  loopdesk resume 2026-12-01T09-30-00-k3xq",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := openRun(cmd, args[0])
			if err != nil {
				return err
			}
			if s, err := r.Snapshot(); err == nil && s.Outdated() {
				fmt.Fprintf(cmd.ErrOrStderr(), "loopdesk: %s has changed; the run still uses its saved copy. To use the changes: loopdesk adopt %s\n",
					s.Source.Path, stream.Quote(args[0]))
			}
			return f.resume(cmd, r, step)
		},
	}
	cmd.Flags().BoolVar(&step, "step", false, "run one node of a paused run, and pause again")
	f.register(cmd)
	return cmd
}

// snapshotAfterDriverExit returns a snapshot, first waiting briefly for the drive lock to be released.
// If a driver has just died, a child that it was starting can hold that lock for a moment longer.
func snapshotAfterDriverExit(r *engine.Run) (engine.Snapshot, error) {
	for deadline := time.Now().Add(250 * time.Millisecond); ; time.Sleep(5 * time.Millisecond) {
		if s, err := r.Snapshot(); err != nil || !s.Driven || time.Now().After(deadline) {
			return s, err
		}
	}
}

// resume unpauses the run, and drives its tree unless another process is still driving it.
func (f *driveFlags) resume(cmd *cobra.Command, r *engine.Run, step bool) error {
	root, err := rootOf(r)
	if err != nil {
		return err
	}
	tree, err := snapshotAfterDriverExit(root)
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("break") {
		if _, err := r.Break(cmd.Context(), f.breaks...); err != nil {
			return err
		}
	}
	continued, err := unpause(cmd.Context(), r, step, tree.Driven)
	switch {
	case err != nil:
		return err
	case tree.Driven && (continued || cmd.Flags().Changed("break")):
		fmt.Fprintln(cmd.OutOrStdout(), "the run continues in the process that is already driving it")
		return nil
	}
	return f.drive(cmd, root)
}

// unpause lifts the pauses that hold a run or its children, and reports whether there were any.
func unpause(ctx context.Context, r *engine.Run, step, treeDriven bool) (bool, error) {
	s, err := r.Snapshot()
	if err != nil {
		return false, err
	}
	above, err := continueParents(ctx, r, s, step)
	if err != nil {
		return false, err
	}
	if step {
		_, err := r.Step(ctx)
		return true, err
	}
	own, err := continueRun(ctx, r, treeDriven)
	return above || own, err
}

// adoptAndResume implements `run --resume`, which switches the run to the given loop before resuming it.
func (f *runFlags) adoptAndResume(cmd *cobra.Command, l *loop.Loop) error {
	for _, flag := range []string{"input", "set", "run-id", "worktree", "copy", "setup"} {
		if cmd.Flags().Changed(flag) {
			return usage(fmt.Sprintf("--%s cannot be used with --resume: the run keeps the value that it started with", flag))
		}
	}
	r, err := openRun(cmd, f.resume)
	if err != nil {
		return err
	}
	s, err := snapshotAfterDriverExit(r)
	if err != nil {
		return err
	}
	if s.Driven {
		return driven(r)
	}
	if s.End == nil || s.End.Resumable || s.LoopName != l.Name {
		if _, err := r.Adopt(cmd.Context(), l); err != nil {
			return err
		}
	}
	return f.driveFlags.resume(cmd, r, false)
}
