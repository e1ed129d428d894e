package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/protocol"
	"github.com/loopdesk/loopdesk/engine"
)

func answerCommand() *cobra.Command {
	var one protocol.Answer
	var many string
	cmd := &cobra.Command{
		Use:   "answer RUN --id QUESTION [--option KEY] --answer TEXT",
		Short: "Answer a run's questions: all that are given, or none",
		Example: `  loopdesk answer --run runs/a --id Q-1 --option B --answer "Keep the old API"
  loopdesk answer --run runs/a --answers '[{"id":"Q-1","option":"B","answer":"Keep it"}]'`,
		Args: bareRun,
	}
	cmd.Flags().StringVar(&one.ID, "id", "", "the `question`")
	cmd.Flags().StringVar(&one.Option, "option", "", "the `key` of the option that you choose")
	cmd.Flags().StringVar(&one.Answer, "answer", "", "the answer in `words`")
	cmd.Flags().StringVar(&many, "answers", "", "several answers, as a `JSON` list of {id, option, answer}")
	return onRun(cmd, func(r *engine.Run, _ []string) (protocol.Answered, error) {
		if cmd.Flags().Changed("id") && !cmd.Flags().Changed("option") && protocol.IterwardShapes(r) {
			one.Option = "custom"
		}
		answers, err := answersFromFlags(cmd, one, many)
		if err != nil {
			return protocol.Answered{}, err
		}
		return protocol.AnswerAll(cmd.Context(), r, answers)
	})
}

func answersFromFlags(cmd *cobra.Command, one protocol.Answer, many string) ([]protocol.Answer, error) {
	if !cmd.Flags().Changed("answers") {
		return []protocol.Answer{one}, needs(cmd, "id", "answer")
	}
	if one != (protocol.Answer{}) {
		return nil, usage("give --answers, or --id and --answer, not both")
	}
	var answers []protocol.Answer
	decoder := json.NewDecoder(strings.NewReader(many))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&answers); err != nil {
		return nil, usage(fmt.Sprintf(`--answers is not a JSON list like [{"id":"Q-1","option":"A","answer":"…"}]: %v`, err))
	}
	if rest := strings.TrimSpace(many[decoder.InputOffset():]); rest != "" {
		return nil, usage(fmt.Sprintf("--answers has %q after its list; put every answer in the one list", rest))
	}
	return answers, nil
}

func gateCommand() *cobra.Command {
	var verdict protocol.Verdict
	var comments, sets []string
	cmd := &cobra.Command{
		Use:   "gate NAME --run RUN --decision approved|rejected|CHOICE [--note TEXT]",
		Short: "Approve, reject or make another choice at a gate",
		Example: `  loopdesk gate sign-off --run runs/a --decision rejected --note "Cover the migration too"
  loopdesk gate ship --run runs/a --decision rejected --comment 'pkg/limit.go:18 never read from the config'
  loopdesk gate ship --run runs/a --decision approved --set channel=stable`,
		Args: arguments(1, 1),
	}
	cmd.Flags().StringVar(&verdict.Decision, "decision", "", "`approved`, rejected, or another key of the gate's on")
	cmd.Flags().StringVar(&verdict.Note, "note", "", "`words` for the next step; a rejection needs them, or a comment")
	cmd.Flags().StringArrayVar(&comments, "comment", nil, "comment on a file or its lines: `'PATH[:LINE[-LINE]] TEXT'`")
	cmd.Flags().StringArrayVar(&sets, "set", nil, "give a value that the gate asks for: `NAME=VALUE`")
	return onRun(cmd, func(r *engine.Run, args []string) (protocol.Decided, error) {
		if err := needs(cmd, "decision"); err != nil {
			return protocol.Decided{}, err
		}
		values, err := parseNameValues("--set", sets)
		if err != nil {
			return protocol.Decided{}, err
		}
		verdict.Gate, verdict.Values = args[0], values
		verdict.Comments, err = protocol.ParseComments(cmd.Context(), r, comments)
		if err != nil {
			return protocol.Decided{}, err
		}
		return protocol.Gate(cmd.Context(), r, verdict)
	})
}

func transitionCommand() *cobra.Command {
	var to, note string
	cmd := &cobra.Command{
		Use:     "transition RUN --to NODE --note TEXT",
		Short:   "Make a human move, such as the way back from park",
		Example: `  loopdesk transition --run runs/a --to plan --note "The plan misses the cache"`,
		Args:    bareRun,
	}
	cmd.Flags().StringVar(&to, "to", "", "the `node` to move to")
	cmd.Flags().StringVar(&note, "note", "", "why, in `words` that the node will get")
	// A missing note is a wrong command line, except on the run of a YAML loop, where the engine refuses the move.
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		missing := needs(cmd, "run", "to", "note")
		if missing == nil {
			return nil
		}
		if r, err := openRun(cmd, cmd.Flag("run").Value.String()); err == nil && !protocol.IterwardShapes(r) {
			return nil
		}
		return missing
	}
	return onRun(cmd, func(r *engine.Run, _ []string) (protocol.Transitioned, error) {
		if err := needs(cmd, "to"); err != nil {
			return protocol.Transitioned{}, err
		}
		return protocol.Transition(cmd.Context(), r, to, note)
	})
}
