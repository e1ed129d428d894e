package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/protocol"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func checkCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "check FILE...",
		Short:   "Report what is wrong with loop files, without running anything",
		Example: "  loopdesk check feature.loop.yaml",
		Args:    arguments(1, -1),
		RunE: func(cmd *cobra.Command, files []string) error {
			checked := protocol.Check(files...)
			if asJSON {
				if err := printJSON(cmd, checked); err != nil {
					return err
				}
			} else {
				fmt.Fprint(cmd.OutOrStdout(), protocol.Describe(checked.Diagnostics))
				if checked.OK {
					fmt.Fprintln(cmd.OutOrStdout(), "ok")
				}
			}
			if !checked.OK {
				return exit(exitRefused)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one line of JSON")
	return cmd
}

// loadLoop loads a loop to be run, and prints its diagnostics.
func loadLoop(stderr io.Writer, path string) (*loop.Loop, error) {
	l, diagnostics := loop.Load(path)
	fmt.Fprint(stderr, protocol.Describe(diagnostics))
	if l == nil {
		return nil, exit(exitRefused)
	}
	return l, nil
}
