package main

import "github.com/spf13/cobra"

func resumeCommand() *cobra.Command {
	var f driveFlags
	cmd := &cobra.Command{
		Use:     "resume RUN",
		Short:   "Drive an interrupted or answered run on",
		Example: "  loopdesk resume 2026-12-01T09-30-00-k3xq",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := openRun(cmd, args[0])
			if err != nil {
				return err
			}
			return f.drive(cmd, r)
		},
	}
	f.register(cmd)
	return cmd
}
