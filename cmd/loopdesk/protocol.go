package main

import (
	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/protocol"
	"github.com/loopdesk/loopdesk/engine"
)

func showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "show RUN",
		Short:   "Print where a run stands",
		Example: "  loopdesk show last\n  loopdesk show --run runs/a",
		Args:    bareRun,
	}
	return onRun(cmd, func(r *engine.Run, _ []string) (protocol.Reply, error) { return protocol.Show(cmd.Context(), r) })
}

// bareRun checks the arguments of a command that has no other than its run, and takes one as the value of --run.
func bareRun(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return arguments(0, 1)(cmd, args)
	}
	if cmd.Flags().Changed("run") {
		return usage("name the run once: as an argument, or with --run")
	}
	return cmd.Flags().Set("run", args[0])
}

// onRun gives cmd a --run flag, and makes it call a function on that run and print the reply.
func onRun[R protocol.Reply](cmd *cobra.Command, call func(r *engine.Run, args []string) (R, error)) *cobra.Command {
	ref := cmd.Flags().String("run", "", "the `run`: its id or the beginning of it, last, its folder or its run.json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := needs(cmd, "run"); err != nil {
			return err
		}
		reply, err := protocol.On(cmd.Name(), *ref, findRunsDir(cmd, *ref), func(r *engine.Run) (R, error) { return call(r, args) })
		return printReply(cmd, reply, err)
	}
	return cmd
}

func printJSON(cmd *cobra.Command, reply protocol.Reply) error {
	return protocol.Write(cmd.OutOrStdout(), reply)
}

// printReply prints the reply of a call, unless the call failed.
func printReply(cmd *cobra.Command, reply protocol.Reply, err error) error {
	if err != nil {
		return err
	}
	return protocol.Write(cmd.OutOrStdout(), reply)
}
