package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

func adoptCommand() *cobra.Command {
	var config string
	cmd := &cobra.Command{
		Use:   "adopt RUN",
		Short: "Switch a run to the current version of its loop file",
		Long: `Switch a run to the current version of its loop file. This only records the change; use resume to continue the run.

It is refused if the loop's name differs, the run's node is gone, or a gate would be skipped.`,
		Example: `  loopdesk adopt 2026-12-01T09-30-00-k3xq
  loopdesk adopt nightly -c moved.loop.yaml`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := openRun(cmd, args[0])
			if err != nil {
				return err
			}
			return adopt(cmd, r, config)
		},
	}
	cmd.Flags().StringVarP(&config, "config", "c", "", "the loop `file` (default: the one that the run uses)")
	return cmd
}

func adopt(cmd *cobra.Command, r *engine.Run, config string) error {
	before, err := r.Snapshot()
	if err != nil {
		return err
	}
	path := cmp.Or(config, before.Source.Path)
	if _, err := os.Stat(path); config == "" && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s does not exist; name the loop with -c FILE (for a preset, write one with loopdesk preset init)", path)
	}
	l, err := loadLoop(cmd.ErrOrStderr(), path)
	if err != nil {
		return err
	}
	s, err := r.Adopt(cmd.Context(), l)
	if err != nil {
		return err
	}
	out := stream.Safe(cmd.OutOrStdout())
	if s.Source.Equal(before.Source) {
		fmt.Fprintln(out, "nothing to adopt: the run already uses the current version of", path)
		return nil
	}
	fmt.Fprintln(out, "adopted", path)
	if !s.Driven {
		fmt.Fprintln(out, "  to go on: loopdesk resume", stream.Quote(r.Path("")))
	}
	return nil
}
