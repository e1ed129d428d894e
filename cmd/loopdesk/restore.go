package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

func restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "restore RUN FILE",
		Short:   "Put a frozen file back as it was when it was frozen",
		Example: "  loopdesk restore runs/a plan.md",
		Args:    arguments(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := openRun(cmd, args[0])
			if err != nil {
				return err
			}
			s, err := r.Restore(cmd.Context(), args[1])
			if err != nil {
				return err
			}
			out := stream.Safe(cmd.OutOrStdout())
			fmt.Fprintln(out, r.Path(filepath.Base(args[1])), "is restored to its frozen version")
			if s.Phase() == engine.Parked {
				fmt.Fprintln(out, stream.Waiting(cmd.Context(), r, s))
			}
			return nil
		},
	}
}
