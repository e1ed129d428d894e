package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

const (
	forceHelp = "also remove work that has not landed"
	keptCure  = "Take work with loopdesk land RUN, or drop it with --force."
)

func rmCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "rm RUN...",
		Short:   "Remove runs with their checkpoints, worktrees and branches, unless their work has not landed",
		Example: "  loopdesk rm last\n  loopdesk rm nightly spike --force",
		Args:    arguments(1, -1),
	}
	var opts engine.RemoveOptions
	cmd.Flags().BoolVarP(&opts.Force, "force", "f", false, forceHelp)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		// All are looked up first, because a removal changes what "last" and a prefix stand for.
		var dirs []string
		for _, ref := range args {
			if strings.TrimSpace(ref) == "" {
				return usage("a run's name is empty; no run was removed")
			}
			r, err := openRun(cmd, ref)
			if r == nil { // A run that cannot be read comes with its handle.
				return err
			}
			if !slices.Contains(dirs, r.Dir()) {
				dirs = append(dirs, r.Dir())
			}
		}
		var removals []engine.Removal
		for _, dir := range dirs {
			isGoneChild := func(parent string) bool { return strings.HasPrefix(dir, parent+".") }
			if _, err := os.Lstat(dir); err != nil && slices.ContainsFunc(dirs, isGoneChild) {
				continue
			}
			removal, err := engine.Remove(cmd.Context(), dir, opts)
			if cmd.Context().Err() != nil {
				return cmd.Context().Err()
			} else if len(removal.Kept) == 0 {
				removal.ID, removal.Err = filepath.Base(dir), err
			}
			printRemoval(cmd, removal, false)
			removals = append(removals, removal)
		}
		return closeRemovals(cmd, removals, true)
	}
	return cmd
}

func pruneCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "prune",
		Short:   "Remove the old runs that have finished, unless their work has not landed",
		Example: "  loopdesk prune --dry-run\n  loopdesk prune --older-than 2d",
		Args:    arguments(0, 0),
	}
	var opts engine.RemoveOptions
	olderThan := cmd.Flags().String("older-than", "14d", "how long ago a run must have ended, as an `age` such as 12h, 14d or 0")
	cmd.Flags().BoolVar(&opts.DryRun, "dry-run", false, "only say what would be removed")
	cmd.Flags().BoolVarP(&opts.Force, "force", "f", false, forceHelp)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		age, err := parseAge(*olderThan)
		if err != nil {
			return usage("--older-than " + err.Error())
		}
		removals, err := engine.Prune(cmd.Context(), findRunsDir(cmd, ""), time.Now().Add(-age), opts)
		for _, removal := range removals {
			printRemoval(cmd, removal, opts.DryRun)
		}
		if err != nil {
			return err
		} else if len(removals) == 0 {
			fmt.Fprintf(stream.Safe(cmd.OutOrStdout()), "No finished run is older than %s.\n", *olderThan)
		}
		return closeRemovals(cmd, removals, false)
	}
	return cmd
}

// parseAge reads a duration that may be given in days.
func parseAge(text string) (time.Duration, error) {
	age, err := time.ParseDuration(text)
	if number, inDays := strings.CutSuffix(text, "d"); inDays {
		var days float64
		days, err = strconv.ParseFloat(number, 64)
		age = -1
		if days >= 0 && days < math.MaxInt64/float64(24*time.Hour) {
			age = time.Duration(days * float64(24*time.Hour))
		}
	}
	if err != nil || age < 0 {
		return 0, fmt.Errorf("%q is not an age; write one such as 12h or 14d", text)
	}
	return age, nil
}

func printRemoval(cmd *cobra.Command, removal engine.Removal, dryRun bool) {
	out, errOut := stream.Safe(cmd.OutOrStdout()), stream.Safe(cmd.ErrOrStderr())
	name, verb := removal.ID, "Removed"
	if removal.Children > 0 {
		name += " and its " + counted(removal.Children, "child", "children")
	}
	if dryRun {
		verb = "Would remove"
	}
	switch {
	case removal.Err != nil:
		fmt.Fprintf(errOut, "loopdesk: %s is not removed: %v\n", removal.ID, removal.Err)
	case len(removal.Kept) > 0:
		fmt.Fprintf(errOut, "Kept %s:\n  %s\n", name, strings.Join(removal.Kept, "\n  "))
	default:
		fmt.Fprintf(out, "%s %s.\n", verb, name)
	}
	for _, left := range removal.Left {
		fmt.Fprintln(out, " ", left)
	}
}

// closeRemovals says what to do about the runs that were kept, and returns the exit code.
func closeRemovals(cmd *cobra.Command, removals []engine.Removal, keptFails bool) error {
	kept := slices.ContainsFunc(removals, func(r engine.Removal) bool { return len(r.Kept) > 0 })
	if kept {
		fmt.Fprintln(cmd.ErrOrStderr(), keptCure)
	}
	if kept && keptFails || slices.ContainsFunc(removals, func(r engine.Removal) bool { return r.Err != nil }) {
		return exit(exitRefused)
	}
	return nil
}
