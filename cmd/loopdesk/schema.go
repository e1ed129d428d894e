package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/engine/loop"
)

func schemaCommand() *cobra.Command {
	var jsonDialect bool
	cmd := &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of a loop file, for other editors",
		Example: "  loopdesk schema > loop.schema.json",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			text, err := loop.Schema(jsonDialect)
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n", text)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&jsonDialect, "json-dialect", false, "describe NAME.loop.json in place of NAME.loop.yaml")
	return cmd
}
