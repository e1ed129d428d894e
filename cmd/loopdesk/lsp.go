package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/lsp"
	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
)

func lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Serve the language help to another editor, on stdin and stdout",
		Long: "Serve diagnostics, completion, hover, definitions, references, rename, quick fixes and symbols for loop files,\n" +
			"by the Language Server Protocol. An editor such as Neovim, Helix or VS Code starts this command itself.",
		Example: "  loopdesk lsp --stdio",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			err := lsp.Serve(cmd.Context(), version(), cmd.InOrStdin(), cmd.OutOrStdout(), stream.Safe(cmd.ErrOrStderr()))
			if errors.Is(err, lsp.ErrNoShutdown) {
				return exit(1) // The protocol asks for this code.
			}
			return err
		},
	}
	cmd.Flags().Bool("stdio", true, "use stdin and stdout, as it always does; some editors pass this flag")
	return cmd
}
