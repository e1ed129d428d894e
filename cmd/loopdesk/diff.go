package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "diff RUN",
		Short:   "Print a run's whole change, committed or not",
		Example: "  loopdesk diff last --stat\n  loopdesk diff nightly >nightly.patch",
		Args:    arguments(1, 1),
	}
	stat := cmd.Flags().Bool("stat", false, "print only the files and how much each has changed")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		r, err := openRun(cmd, args[0])
		if err != nil {
			return err
		}
		s, err := r.Snapshot()
		if err != nil {
			return err
		}
		change, err := r.Change(cmd.Context(), s)
		switch {
		case errors.Is(err, engine.ErrNoCheckpoint):
			return fmt.Errorf("%s has neither a worktree nor a checkpoint, so its change is not known; start the next run with --worktree", s.ID)
		case err != nil:
			return err
		case len(change.Files) == 0:
			fmt.Fprintln(stream.Safe(cmd.ErrOrStderr()), s.ID, "has no change to show.")
			return nil
		case *stat:
			return ignoreClosedPipe(change.WriteStat(cmd.Context(), exactUnlessTerminal(cmd.OutOrStdout())))
		}
		return ignoreClosedPipe(change.WritePatch(cmd.Context(), exactUnlessTerminal(cmd.OutOrStdout())))
	}
	return cmd
}

// exactUnlessTerminal keeps a patch's bytes for a file or a pipe, and keeps its control characters from a terminal.
func exactUnlessTerminal(w io.Writer) io.Writer {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return stream.Safe(w)
	}
	return struct{ io.Writer }{w} // Given the file itself, git would die of a closed pipe without saying why.
}

// ignoreClosedPipe drops the error of a reader that has left early, as head and a pager do.
func ignoreClosedPipe(err error) error {
	if errors.Is(err, syscall.EPIPE) {
		return nil
	}
	return err
}
