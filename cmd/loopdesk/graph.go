package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui"
)

var graphFormats = map[string]func(*loop.Loop) string{"text": ui.Graph, "mermaid": ui.GraphMermaid, "dot": ui.GraphDOT}

func graphCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:     "graph FILE",
		Short:   "Print a loop's graph as text, Mermaid or DOT",
		Example: "  loopdesk graph feature.loop.yaml --format dot | dot -Tsvg >feature.svg",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			draw := graphFormats[format]
			if draw == nil {
				return usage(fmt.Sprintf("there is no format %q; use text, mermaid or dot", format))
			}
			l, err := loadLoop(cmd.ErrOrStderr(), args[0])
			if err != nil {
				return err
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), draw(l))
			return err
		},
	}
	cmd.Flags().StringVar(&format, "format", "text", "the `language`: text, mermaid or dot")
	return cmd
}
