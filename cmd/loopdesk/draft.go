package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine/draft"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui"
)

func draftCommand() *cobra.Command {
	var request draft.Request
	var output, from string
	cmd := &cobra.Command{
		Use:   "draft TEXT [-o FILE] [--from FILE] [--agent NAME]",
		Short: "Have an agent write or change a loop, with its tests, from your words",
		Long: "Have an agent write or change a loop, with its tests, from your words. A TEXT of - is read from stdin.\n\n" +
			"The agent may only read the project. Nothing of the draft is run, and no file is overwritten.\n" +
			"Without -o, the loop is printed. A draft that still has errors is not written, and the exit code is 4.",
		Example: "  loopdesk draft \"fix the tests, then ask me before committing\" -o fix.loop.yaml\n" +
			"  loopdesk draft \"add a review before the gate\" --from fix.loop.yaml -o reviewed.loop.yaml",
		Args: arguments(1, -1),
		RunE: func(cmd *cobra.Command, words []string) (err error) {
			if request.CostUSD <= 0 {
				return usage("--max-cost takes an amount of dollars above zero, such as 2")
			}
			request.Dir, err = os.Getwd()
			if err != nil {
				return err
			}
			request.From, request.Path = pathFrom(request.Dir, from), pathFrom(request.Dir, cmp.Or(output, from))
			if output != "" && request.Path == request.From {
				return fmt.Errorf("a draft overwrites no file; give -o another name than %s, or leave -o out to see the change", from)
			}
			request.Description, err = readDescription(cmd, words)
			if err != nil {
				return err
			}
			return runDraft(cmd, request, output != "")
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the new loop `file`; its test file is written beside it")
	cmd.Flags().StringVar(&from, "from", "", "the loop `file` to start from")
	cmd.Flags().StringVar(&request.Agent, "agent", "", "the `name` of the agent that drafts: claude, codex, opencode or gemini (default: the first that is installed)")
	cmd.Flags().StringVar(&request.Model, "model", "", "the agent's `model` (default: its own)")
	cmd.Flags().Float64Var(&request.CostUSD, "max-cost", draft.DefaultCostUSD, "the most `dollars` that the draft may cost")
	_ = cmd.RegisterFlagCompletionFunc("from", completeLoopFiles) // Only an unknown or a repeated flag fails.
	_ = cmd.RegisterFlagCompletionFunc("agent", completeWords(loop.BuiltInAgents()...))
	return cmd
}

// pathFrom makes a path absolute. An empty one stays empty.
func pathFrom(dir, path string) string {
	if path == "" {
		return ""
	} else if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// readDescription joins the words, or reads stdin for "-". It reads in the background, so that Ctrl-C ends the wait.
func readDescription(cmd *cobra.Command, words []string) (string, error) {
	if len(words) > 1 || words[0] != "-" {
		return strings.Join(words, " "), nil
	}
	var text []byte
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = io.ReadAll(cmd.InOrStdin())
		done <- err
	}()
	select {
	case err := <-done:
		return strings.TrimSpace(string(text)), err
	case <-cmd.Context().Done():
		return "", cmd.Context().Err()
	}
}

// runDraft makes the draft, and writes or prints it. All else goes to stderr, so that stdout can be sent to a file.
func runDraft(cmd *cobra.Command, request draft.Request, write bool) error {
	stderr := stream.Safe(cmd.ErrOrStderr())
	request.Progress = func(line string) { fmt.Fprintln(stderr, line) }
	d, err := draft.Make(cmd.Context(), request)
	if d == nil {
		return err
	}
	if err == nil {
		describeDraft(stderr, d)
	} else if d.Files == nil && d.Remarks != "" {
		fmt.Fprintf(stderr, "\n%s\n", d.Remarks)
	}
	fmt.Fprintf(stderr, "\n%sspent: %s\n", d.Findings, d.Cost)
	if err == nil && write {
		err = d.Create()
	}
	switch {
	case err != nil && cmd.Context().Err() != nil:
		fmt.Fprintf(stderr, "loopdesk: interrupted; your description and the agent's answers are in %s\n", d.Folder)
		return exit(exitInterrupted)
	case err != nil:
		fmt.Fprintf(stderr, "loopdesk: %v\nNothing was written. Your description and the agent's answers are in %s\n", err, d.Folder)
		return exit(exitEndedBadly)
	case write:
		for _, f := range d.Files {
			fmt.Fprintln(cmd.OutOrStdout(), "wrote", strings.TrimPrefix(f.Path, request.Dir+string(filepath.Separator)))
		}
		return nil
	}
	fmt.Fprintf(stderr, "Nothing was written, since there is no -o. The loop and its other files are in %s\n\n", filepath.Join(d.Folder, "files"))
	_, err = io.WriteString(stream.Safe(cmd.OutOrStdout()), d.Files[0].Text)
	return err
}

// describeDraft shows the agent's remarks, the graph, and what the draft changes in files that exist.
func describeDraft(out io.Writer, d *draft.Draft) {
	if d.Remarks != "" {
		fmt.Fprintf(out, "\n%s\n", d.Remarks)
	}
	const factsLevel, width = 2, 80
	fmt.Fprintf(out, "\n%s\n", strings.TrimRight(ui.GraphDetail(d.Loop, factsLevel, width), "\n"))
	for _, f := range d.Files {
		if name := filepath.Base(f.Path); f.Exists && f.Text != f.Before {
			fmt.Fprint(out, "\n"+udiff.Unified(name, name, f.Before, f.Text))
		}
	}
	fmt.Fprintf(out, "\ntests: %d passed", d.Cases)
}
