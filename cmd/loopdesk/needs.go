package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

func needsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "needs [RUN]", Short: "List what runs need from you, oldest first, with the commands that answer", Args: arguments(0, 1),
		Example: "  loopdesk needs\n  loopdesk needs nightly --json",
	}
	asJSON := cmd.Flags().Bool("json", false, "print one line of JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var needs []engine.Need
		var err error
		if len(args) == 1 {
			needs, err = needsOfRun(cmd.Context(), args[0], findRunsDir(cmd, args[0]))
		} else {
			needs, err = engine.ListNeeds(cmd.Context(), findRunsDir(cmd, ""))
		}
		switch {
		case err != nil && len(args) == 1 && len(needs) == 0:
			return err
		case err != nil: // One run that cannot be read must not hide what the others need.
			fmt.Fprintln(stream.Safe(cmd.ErrOrStderr()), "loopdesk:", err)
		}
		if *asJSON {
			return printJSON(cmd, append([]engine.Need{}, needs...))
		}
		return printNeeds(cmd, needs)
	}
	return cmd
}

func needsOfRun(ctx context.Context, ref, runsDir string) ([]engine.Need, error) {
	r, err := engine.Open(ref, runsDir)
	if err != nil {
		return nil, err
	}
	s, err := r.Snapshot()
	if err != nil {
		return nil, err
	}
	return r.Needs(ctx, s)
}

func printNeeds(cmd *cobra.Command, needs []engine.Need) error {
	if len(needs) == 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), "Nothing needs you.")
		return nil
	}
	var blocks []string
	for _, n := range needs {
		title := fmt.Sprintf("%s · %s · for %s", n.Run, n.Kind, time.Since(n.Since).Round(time.Second))
		blocks = append(blocks, title+"\n"+strings.Join(stream.NeedLines([]engine.Need{n}), "\n")+"\n")
	}
	_, err := fmt.Fprint(stream.Safe(cmd.OutOrStdout()), strings.Join(blocks, "\n"))
	return err
}
