package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/engine"
)

func sayCommand() *cobra.Command {
	var message engine.Message
	cmd := &cobra.Command{
		Use: "say RUN TEXT", Short: "Send a message to the agent at work, or to the next one", Args: arguments(2, 2),
		Example: `  loopdesk say nightly "Keep the old column"
  loopdesk say nightly "Stop, that is the wrong file" --now`,
	}
	cmd.Flags().BoolVar(&message.Now, "now", false, "interrupt the agent and its tool for it")
	cmd.Flags().StringVar(&message.Node, "node", "", "the prompt `node` that is to get it")
	return runArgument(cmd, func(r *engine.Run, args []string) error {
		message.Text = args[0]
		s, err := r.Say(cmd.Context(), message)
		if err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "message %d is queued\n", len(s.Messages))
		if !s.Driven {
			fmt.Fprintln(cmd.OutOrStdout(), "  Nothing drives the run now. Its next prompt will carry the message.")
		}
		return nil
	})
}

func replyCommand() *cobra.Command {
	var reply engine.RequestReply
	var deny bool
	var need string
	cmd := &cobra.Command{
		Use: "reply RUN --allow|--deny|--answer TEXT", Short: "Answer the request of an agent at work",
		Example: `  loopdesk reply nightly --allow
  loopdesk reply nightly --deny --note "Use the staging database"
  loopdesk reply nightly --answer "The second one"`,
	}
	flags := cmd.Flags()
	flags.BoolVar(&reply.Allow, "allow", false, "allow it")
	flags.BoolVar(&reply.Always, "always", false, "with --allow: also the like of it, for the rest of the run")
	flags.BoolVar(&deny, "deny", false, "deny it")
	flags.StringVar(&reply.Note, "note", "", "with --deny: `words` for the agent")
	flags.StringVar(&reply.Answer, "answer", "", "the answer to a question, in `words`")
	flags.StringVar(&need, "id", "", "the `need` to answer, as loopdesk needs names it, where several wait")
	return runArgument(cmd, func(r *engine.Run, _ []string) error {
		if err := checkReply(reply, deny); err != nil {
			return err
		}
		var err error
		reply.Request, err = requestOf(cmd.Context(), r, need)
		if err == nil {
			_, err = r.Reply(cmd.Context(), reply)
		}
		if err == nil {
			fmt.Fprintln(cmd.OutOrStdout(), "the reply is recorded")
		}
		return err
	})
}

func checkReply(reply engine.RequestReply, deny bool) error {
	given := slices.DeleteFunc([]bool{reply.Allow, deny, strings.TrimSpace(reply.Answer) != ""}, func(set bool) bool { return !set })
	switch {
	case len(given) != 1:
		return usage("give one of --allow, --deny and --answer TEXT")
	case reply.Always && !reply.Allow:
		return usage("--always goes with --allow")
	case reply.Note != "" && !deny:
		return usage("--note goes with --deny; to tell the agent more, use loopdesk say")
	}
	return nil
}

// requestOf returns the request that a need's id or the request's own number names, or zero if id is empty.
func requestOf(ctx context.Context, r *engine.Run, id string) (int, error) {
	if id == "" {
		return 0, nil
	}
	s, err := r.Snapshot()
	if err != nil {
		return 0, err
	}
	needs, err := r.Needs(ctx, s)
	for _, n := range needs {
		if n.Request > 0 && (n.ID == id || strconv.Itoa(n.Request) == id) {
			return n.Request, nil
		}
	}
	return 0, cmp.Or[error](err, &engine.Refusal{Reasons: []string{id + " does not wait for a reply; loopdesk needs lists what does"}})
}
