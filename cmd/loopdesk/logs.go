package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

func logsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "logs RUN [NODE]",
		Short:   "Print a run's visits with their output, or one node's",
		Example: "  loopdesk logs nightly test\n  loopdesk logs -f nightly\n  loopdesk logs nightly --json",
		Args:    arguments(1, 2),
	}
	follow := cmd.Flags().BoolP("follow", "f", false, "keep printing until the run ends")
	asJSON := cmd.Flags().Bool("json", false, "print the agents' transcripts, one JSON object for each row")
	return runArgument(cmd, func(r *engine.Run, nodes []string) error {
		s, err := r.Snapshot()
		if err != nil {
			return err
		}
		node := ""
		if len(nodes) > 0 {
			node = nodes[0]
			if s.Loop.Node(node) == nil && !slices.ContainsFunc(s.Visits, func(v *engine.Visit) bool { return v.Node == node }) {
				return usage(fmt.Sprintf("the run has no node %q; loopdesk logs %s shows them all", node, stream.Quote(r.Path(""))))
			}
		}
		show := plainPrinter(cmd, r, node)
		if *asJSON {
			show = stream.NewJSON(cmd.OutOrStdout(), r, node).Print
		}
		if *follow {
			for now, err := range stream.FollowTree(cmd.Context(), r) {
				if err != nil {
					return err
				}
				s = now
				if s.Phase() == engine.Finishing && !s.Driven && time.Since(s.UpdatedAt) < handOver {
					s, err = snapshotAfterHandOver(cmd.Context(), r)
					if err != nil {
						return err
					}
				}
				if s.Phase() == engine.Ended && !s.Driven || s.Interrupted() && s.Phase() != engine.Ready {
					break
				}
				if err := show(s, false); err != nil {
					return err
				}
			}
		}
		if err := show(s, true); err != nil {
			return err
		}
		if s.End == nil && s.Interrupted() {
			fmt.Fprintln(stream.Safe(cmd.ErrOrStderr()), "\nNothing drives this run.\n"+stream.Ending(cmd.Context(), r, s))
		}
		return cmd.Context().Err()
	})
}

// plainPrinter returns a function that prints what is new in a snapshot as plain lines, and with last also how the run ended.
func plainPrinter(cmd *cobra.Command, r *engine.Run, node string) func(s engine.Snapshot, last bool) error {
	printer := stream.FromStart(cmd.OutOrStdout(), r, node)
	return func(s engine.Snapshot, last bool) error {
		if last {
			printer.Finish(cmd.Context(), s)
		} else {
			printer.Print(cmd.Context(), s)
		}
		return nil
	}
}

// handOver is the time that a command which has ended a run may need to become the driver of its finally node.
const handOver = 10 * time.Second

// snapshotAfterHandOver waits until a run that has just ended has a driver or has run its finally node, or until nobody is likely to come.
func snapshotAfterHandOver(ctx context.Context, r *engine.Run) (engine.Snapshot, error) {
	ctx, cancel := context.WithTimeout(ctx, handOver)
	defer cancel()
	for s, err := range r.Follow(ctx) {
		if err != nil || s.Driven || s.Finished() {
			return s, err
		}
	}
	return r.Snapshot()
}
