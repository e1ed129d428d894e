package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

func landCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "land RUN",
		Short: "Bring a run's work from its worktree onto the current branch",
		Long: "Bring a run's work from its worktree onto the current branch.\n\n" +
			"On a conflict, a failed check or your own edits in the way, it changes nothing and exits 2.",
		Example: "  loopdesk land last\n  loopdesk land nightly --squash --verify 'make test'\n  loopdesk land nightly --commit-only",
		Args:    arguments(1, 1),
	}
	opts := engine.LandOptions{Dir: "."}
	cmd.Flags().BoolVar(&opts.Squash, "squash", false, "land the work as one commit")
	cmd.Flags().StringVar(&opts.Verify, "verify", "", "a `command` that must pass on the result before your branch moves")
	cmd.Flags().BoolVar(&opts.CommitOnly, "commit-only", false, "commit the work on the run's own branch, and print that branch")
	cmd.Flags().StringVarP(&opts.Message, "message", "m", "", "the commit `message` for what the run has not committed")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if opts.CommitOnly && (opts.Squash || opts.Verify != "") {
			return usage("--commit-only lands nothing, so it takes neither --squash nor --verify")
		} else if cmd.Flags().Changed("verify") && opts.Verify == "" {
			return usage("--verify is empty; give it a command, or leave it out")
		}
		r, err := openRun(cmd, args[0])
		if err != nil {
			return err
		}
		s, err := r.Snapshot()
		if err != nil {
			return err
		}
		opts.Output = stream.Safe(cmd.ErrOrStderr())
		landing, err := r.Land(cmd.Context(), opts)
		if err != nil {
			return err
		}
		for _, warning := range landing.Warnings {
			fmt.Fprintln(opts.Output, "warning:", warning)
		}
		printLanding(stream.Safe(cmd.OutOrStdout()), s, landing, opts.CommitOnly)
		return nil
	}
	return cmd
}

func printLanding(out io.Writer, s engine.Snapshot, landing engine.Landing, commitOnly bool) {
	switch {
	case commitOnly:
		fmt.Fprintln(out, landing.Branch)
	case landing.Commits == 0:
		fmt.Fprintf(out, "Nothing to land: %s has all of the work of %s.\n", landing.Branch, s.ID)
	default:
		fmt.Fprintf(out, "Landed %s on %s as %s, %.12s..%.12s.\n", s.ID, landing.Branch, counted(landing.Commits, "commit", "commits"), landing.From, landing.To)
	}
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}
