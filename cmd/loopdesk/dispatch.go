package main

import (
	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/protocol"
	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/server"
	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

func nextCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "next RUN",
		Short:   "Print the run's next move: a dispatch or a stop",
		Example: "  loopdesk next --run runs/a/run.json",
		Args:    bareRun,
	}
	return onRun(cmd, func(r *engine.Run, _ []string) (protocol.Move, error) {
		return protocol.Next(cmd.Context(), r, quietDriveOptions(cmd))
	})
}

func resultCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "result RUN [--id N]",
		Short:   "Submit the document of the open dispatch, and print the next move",
		Example: "  loopdesk result --run runs/a/run.json --id 1",
		Args:    bareRun,
	}
	id := cmd.Flags().Int("id", 0, "refuse unless the open dispatch has this `number`")
	return onRun(cmd, func(r *engine.Run, _ []string) (protocol.Move, error) {
		if !cmd.Flags().Changed("id") {
			id = nil
		}
		return protocol.Result(cmd.Context(), r, id, quietDriveOptions(cmd))
	})
}

// quietDriveOptions returns the options for driving a run without printing to stdout.
func quietDriveOptions(cmd *cobra.Command) engine.DriveOptions {
	return engine.DriveOptions{Stderr: stream.Safe(cmd.ErrOrStderr())}
}

func dispatchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "dispatch RUN",
		Short:   "Print the open dispatch",
		Example: "  loopdesk dispatch --run runs/a/run.json",
		Args:    bareRun,
	}
	return onRun(cmd, func(r *engine.Run, _ []string) (*protocol.OpenDispatch, error) { return protocol.Dispatch(r) })
}

func validateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "validate ARTIFACT --run RUN",
		Short:   "Run an artifact's guard on its latest file",
		Example: "  loopdesk validate plan --run runs/a/run.json",
		Args:    arguments(1, 1),
	}
	return onRun(cmd, func(r *engine.Run, args []string) (protocol.Text, error) {
		return protocol.Validate(cmd.Context(), r, args[0])
	})
}

func mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "mcp",
		Short:   "Serve the dispatch commands as MCP tools on stdin and stdout",
		Example: "  claude mcp add loopdesk -- loopdesk mcp",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return server.Serve(cmd.Context(), version(), runsDir(cmd), stream.Safe(cmd.ErrOrStderr()))
		},
	}
}
