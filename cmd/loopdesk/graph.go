package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui"
)

var graphFormats = map[string]func(*loop.Loop) string{"text": ui.Graph, "mermaid": ui.GraphMermaid, "dot": ui.GraphDOT}

// graphLevels are the values of --detail, from the least to the most.
var graphLevels = []string{"names", "facts", "cards"}

func graphCommand() *cobra.Command {
	var format, detail string
	var width int
	cmd := &cobra.Command{
		Use:   "graph FILE",
		Short: "Print a loop's graph as text, Mermaid or DOT",
		Example: "  loopdesk graph feature.loop.yaml --detail\n  loopdesk graph feature.loop.yaml --detail=facts --width 120\n" +
			"  loopdesk graph feature.loop.yaml --format dot | dot -Tsvg >feature.svg",
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			draw := graphFormats[format]
			if draw == nil {
				return usage(fmt.Sprintf("there is no format %q; use text, mermaid or dot", format))
			}
			switch level := slices.Index(graphLevels, detail) + 1; {
			case !cmd.Flags().Changed("detail") && cmd.Flags().Changed("width"):
				return usage("--width is the width of --detail; add that")
			case !cmd.Flags().Changed("detail"):
			case level == 0:
				return usage(fmt.Sprintf("there is no detail %q; use names, facts or cards", detail))
			case format != "text":
				return usage("--detail draws text; leave out --format " + format)
			case width < 0:
				return usage("--width is a number of columns, such as 120")
			default:
				draw = func(l *loop.Loop) string { return ui.GraphDetail(l, level, cmp.Or(width, terminalWidth())) }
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
	cmd.Flags().StringVar(&detail, "detail", "", "draw it as the IDE does, at a `level`: names, facts or cards")
	cmd.Flags().Lookup("detail").NoOptDefVal = "cards"
	cmd.Flags().IntVar(&width, "width", 0, "the `columns` for --detail (default: the terminal's, or 100)")
	return cmd
}

// terminalWidth returns the width of standard output, or a readable one if that is no terminal.
func terminalWidth() int {
	width, _, err := term.GetSize(unix.Stdout)
	if err != nil || width == 0 {
		return 100
	}
	return width
}
