package main

import (
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/engine"
)

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "report [RUN]", Short: "Say in Markdown what needs you, what the runs did and what they cost", Args: arguments(0, 1),
		Example: "  loopdesk report --since 12h\n  loopdesk report last >pull-request.md",
	}
	since := cmd.Flags().String("since", "24h", "leave out runs that have stood still since that `time`: 12h, 3d, a date such as 2026-01-31, or all")
	asJSON := cmd.Flags().Bool("json", false, "print one line of JSON, which leaves nothing out")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		report, err := readReport(cmd, args, *since)
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, report)
		}
		_, err = io.WriteString(cmd.OutOrStdout(), report.Markdown())
		return err
	}
	return cmd
}

func readReport(cmd *cobra.Command, args []string, since string) (engine.Report, error) {
	if len(args) == 0 {
		from, err := parseSince(since, time.Now())
		if err != nil {
			return engine.Report{}, err
		}
		return engine.ReportSince(cmd.Context(), findRunsDir(cmd, ""), from)
	}
	if cmd.Flags().Changed("since") {
		return engine.Report{}, usage("give a run or --since, not both")
	}
	r, err := openRun(cmd, args[0])
	if err != nil {
		return engine.Report{}, err
	}
	s, err := r.Snapshot()
	if err != nil {
		return engine.Report{}, err
	}
	return r.Report(cmd.Context(), s), nil
}

// parseSince returns the time that the value of --since stands for. For all, it is the zero time.
func parseSince(text string, now time.Time) (time.Time, error) {
	if text == "all" {
		return time.Time{}, nil
	}
	for _, layout := range []string{time.DateOnly, "2006-01-02 15:04", time.RFC3339} {
		if at, err := time.ParseInLocation(layout, text, time.Local); err == nil {
			return at, nil
		}
	}
	age, err := parseAge(text)
	if err != nil {
		return time.Time{}, usage(fmt.Sprintf("--since cannot be %q; give a time such as 12h or 3d, a date such as 2026-01-31, or all", text))
	}
	return now.Add(-age), nil
}
