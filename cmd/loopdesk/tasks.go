package main

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/engine"
)

func tasksCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "tasks FILE",
		Short:   "Print the open tasks of a task list",
		Example: "  loopdesk tasks TODO.md\n  loopdesk tasks prd.json --json",
		Args:    arguments(1, 1),
	}
	asJSON := cmd.Flags().Bool("json", false, "print one line of JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		tasks, err := engine.ReadTasks(args[0])
		if err != nil {
			return err
		} else if *asJSON {
			return printJSON(cmd, tasks)
		}
		table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
		for _, t := range tasks {
			if len(t.Needs) > 0 {
				t.Title += " (needs " + strings.Join(t.Needs, ", ") + ")"
			}
			fmt.Fprintf(table, "%s\t%s\n", printable(t.ID), printable(t.Title))
		}
		fmt.Fprintln(table, engine.TaskCount{File: args[0], Open: len(tasks)})
		return table.Flush()
	}
	return cmd
}

// printable puts a space in place of each character that would steer a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
