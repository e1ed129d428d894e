package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/examples"
	"github.com/loopdesk/loopdesk/ui"
)

func ideCommand() *cobra.Command {
	var opts ui.Options
	cmd := &cobra.Command{
		Use:   "loopdesk [FILE or DIR]",
		Short: "A terminal IDE for agent loops",
		Example: `  loopdesk demo
  loopdesk feature.loop.yaml`,
		Args: arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				if _, err := os.Stat(args[0]); err != nil && filepath.Ext(args[0]) == "" {
					return usage(fmt.Sprintf("%q is neither a command nor a file; see loopdesk --help", args[0]))
				}
				opts.Path = args[0]
			}
			return openIDE(cmd, opts)
		},
	}
	cmd.Flags().BoolVar(&opts.AutoResult, "auto-result", false, "submit an external agent's document once it is accepted and has not changed for a second")
	cmd.PersistentFlags().String("theme", "", "the IDE's colours: dark, light, high-contrast, terminal, or the `name` of your own theme")
	return cmd
}

// openIDE shows the IDE with the settings that every command takes.
func openIDE(cmd *cobra.Command, opts ui.Options) error {
	opts.Detach = detachFolder
	opts.Theme = cmd.Flag("theme").Value.String()
	if cmd.Flag("runs-dir").Changed {
		opts.RunsDir = runsDir(cmd)
	}
	return ui.Run(cmd.Context(), opts)
}

func demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "demo",
		Short:   "Take the tour in a scratch folder; it needs no agent and no key",
		Example: "  loopdesk demo --theme light",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := examples.Tour()
			if err != nil {
				return err
			}
			if err := openIDE(cmd, ui.Options{Path: dir}); err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), "The tour's files and runs are in", dir)
			return nil
		},
	}
}
