package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stats"
	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func statsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "stats FILE", Short: "Sum up a loop's runs by node, to show where it can be improved", Args: arguments(1, 1),
		Example: "  loopdesk stats nightly.loop.yaml\n  loopdesk stats nightly.loop.yaml --json",
	}
	asJSON := cmd.Flags().Bool("json", false, "print one line of JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		file, dir := args[0], findRunsDir(cmd, "")
		recorded, err := engine.Stats(dir, file)
		if err != nil {
			return err
		}
		// The runs of a file that is gone or has errors still count.
		info, err := os.Stat(file)
		switch {
		case recorded.Runs > 0:
		case errors.Is(err, fs.ErrNotExist):
			return fmt.Errorf("there is no file %s, and no run of it in %s; name a loop file", file, dir)
		case err == nil && info.IsDir():
			return fmt.Errorf("%s is a folder; name a loop file", file)
		}
		compiled, _ := loop.Load(file)
		table := stats.New(file, compiled, recorded)
		if *asJSON {
			return printJSON(cmd, table)
		}
		_, err = io.Copy(stream.Safe(cmd.OutOrStdout()), strings.NewReader(table.Text()))
		return err
	}
	return cmd
}
