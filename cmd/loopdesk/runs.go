package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

// listedRun is an entry of runs --json.
type listedRun struct {
	ID          string         `json:"id"`
	Dir         string         `json:"dir"`
	Loop        string         `json:"loop"`
	State       string         `json:"state"`
	Node        string         `json:"node"`
	NeedsPerson bool           `json:"needs_person"`
	Driven      bool           `json:"driven"`
	ExitStatus  *engine.Status `json:"exit_status"`
	StartedAt   time.Time      `json:"started_at,omitzero"`
	Tokens      int64          `json:"tokens"`
	CostUSD     float64        `json:"cost_usd"`
	CostUnknown bool           `json:"cost_unknown"`
	Error       string         `json:"error,omitempty"`
	Status      string         `json:"status"`
	Reason      string         `json:"reason"`

	TokensIncomplete bool   `json:"tokens_incomplete"`
	Parent           string `json:"parent,omitempty"`
}

func runsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "runs", Short: "List the runs, those that need a person first", Args: arguments(0, 0),
		Example: "  loopdesk runs\n  loopdesk runs --json",
	}
	asJSON := cmd.Flags().Bool("json", false, "print one line of JSON")
	all := cmd.Flags().Bool("all", false, "also list the children that ended well")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		listings, err := engine.List(findRunsDir(cmd, ""))
		if err != nil {
			return err
		}
		waiting, rest := []listedRun{}, []listedRun{}
		for _, l := range listings {
			if run := listed(l); run.NeedsPerson {
				waiting = append(waiting, run)
			} else {
				rest = append(rest, run)
			}
		}
		if *asJSON {
			return printJSON(cmd, append(waiting, rest...))
		}
		return printRuns(cmd, treeRows(slices.Concat(waiting, rest), *all))
	}
	return cmd
}

func listed(l engine.Listing) listedRun {
	run, s := listedRun{ID: filepath.Base(l.Dir), Dir: l.Dir}, l.Snapshot
	if l.Err != nil {
		run.State, run.Error = "unreadable", l.Err.Error()
		run.Status, run.Reason = run.State, run.Error
		return run
	}
	run.Loop, run.Node, run.StartedAt, run.Driven = s.LoopName, s.At, s.StartedAt, s.Driven
	run.Tokens, run.CostUSD, run.CostUnknown = s.Usage.Tokens(), s.Usage.CostUSD, s.Usage.CostUnknown
	run.TokensIncomplete = s.Usage.Incomplete
	if s.Parent != nil {
		run.Parent = s.Parent.Run
	}
	if s.Phase() == engine.Ended {
		run.ExitStatus = &s.End.Status
	}
	c := s.Condition()
	run.Status, run.Reason = c.Label, c.Reason
	run.State, run.NeedsPerson = coarseState(s), c.Tone == engine.ToneWaiting
	return run
}

// coarseState returns the state field, which has one word for all the ways to end and counts the supervisor,
// the finally node and an agent's request as running.
func coarseState(s engine.Snapshot) string {
	switch label := s.Condition().Label; {
	case label == string(engine.Consulting), label == string(engine.Finishing), len(s.Requests) > 0 && s.Driven:
		return string(engine.Running)
	case s.End != nil && label == string(s.End.Status):
		return string(engine.Ended)
	default:
		return label
	}
}

func printRuns(cmd *cobra.Command, runs []runRow) error {
	if len(runs) == 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), "There are no runs in", runsDir(cmd))
		return nil
	}
	out := bufio.NewWriter(stream.Safe(cmd.OutOrStdout()))
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "RUN\tLOOP\tSTATE\tNODE\tAGE\tCOST")
	for _, run := range runs {
		state, age, cost := run.Status, "", cmp.Or(engine.Usage{CostUSD: run.CostUSD}.Cost(), "-")
		if run.NeedsPerson {
			state = "◆ " + state
		}
		if run.CostUnknown {
			cost = strings.Replace(cost+"+", "-+", "unknown", 1)
		}
		if run.depth > 0 && cost != "-" {
			cost = "(" + cost + ")" // It is part of its parent's.
		}
		if !run.StartedAt.IsZero() {
			age = time.Since(run.StartedAt).Round(time.Second).String()
		}
		cells := []string{run.ID, run.Loop, state, run.Node, age, cmp.Or(run.Error, cost)}
		for i, cell := range cells {
			cells[i] = strings.Join(strings.Fields(cell), " ")
		}
		if run.depth > 0 {
			cells[0] = strings.Repeat("  ", run.depth-1) + "└ " + cells[0]
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return errors.Join(table.Flush(), out.Flush())
}
