package main

import (
	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/protocol"
	"github.com/loopdesk/loopdesk/engine"
)

func pickCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "pick RUN N|none",
		Short:   "Pick the item of a subloop whose work is merged, or none",
		Example: "  loopdesk pick race 2\n  loopdesk pick --run runs/race none",
		Args:    arguments(1, 2),
	}
	ref := cmd.Flags().String("run", "", "the `run`, in place of the first argument")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("run") {
			args = append([]string{*ref}, args...)
		}
		if err := arguments(2, 2)(cmd, args); err != nil {
			return err
		}
		reply, err := protocol.On(cmd.Name(), args[0], findRunsDir(cmd, args[0]), func(r *engine.Run) (protocol.Picked, error) {
			return protocol.Pick(cmd.Context(), r, args[1])
		})
		return printReply(cmd, reply, err)
	}
	return cmd
}
