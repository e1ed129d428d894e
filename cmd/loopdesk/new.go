package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/protocol"
	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
)

func newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "new --config FILE --run RUN [--INPUT VALUE]...",
		Short:   "Start a run that you advance with next and result",
		Example: `  loopdesk new --config loops/default/default.loop.json --run runs/a/run.json --subject "dark mode"`,
		// The loop's inputs are flags too, and their names are not known until the loop is loaded.
		DisableFlagParsing: true,
	}
	config := cmd.Flags().String("config", "", "the loop `file`")
	ref := cmd.Flags().String("run", "", "the new `run`: its run.json, its folder or an id")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		inputs, err := parseInputFlags(args)
		if err != nil {
			return err
		}
		for _, name := range []string{"config", "run", "runs-dir"} {
			if value, given := inputs[name]; given {
				delete(inputs, name)
				cmd.Flag(name).Changed = true
				if err := cmd.Flag(name).Value.Set(value); err != nil {
					return err
				}
			}
		}
		if err := needs(cmd, "config", "run"); err != nil {
			return err
		}
		reply, err := protocol.New(cmd.Context(), *config, *ref, runsDir(cmd), inputs, stream.Safe(cmd.ErrOrStderr()))
		return printReply(cmd, reply, err)
	}
	return cmd
}

// parseInputFlags reads arguments that are all --NAME VALUE or --NAME=VALUE.
func parseInputFlags(args []string) (map[string]string, error) {
	values := map[string]string{}
	for i := 0; i < len(args); i++ {
		if args[i] == "--help" || args[i] == "-h" {
			return nil, pflag.ErrHelp
		}
		flag, isFlag := strings.CutPrefix(args[i], "--")
		name, value, joined := strings.Cut(flag, "=")
		if !isFlag || name == "" {
			return nil, usage(fmt.Sprintf("%q is not a flag; give each input as --NAME VALUE, and quote a value with spaces", args[i]))
		}
		if !joined {
			i++
			if i == len(args) {
				return nil, usage(fmt.Sprintf("--%s needs a value; see loopdesk new --help", name))
			}
			value = args[i]
		}
		if _, twice := values[name]; twice {
			return nil, usage(fmt.Sprintf("--%s is given twice", name))
		}
		values[name] = value
	}
	return values, nil
}
