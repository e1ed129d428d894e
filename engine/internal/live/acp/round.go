package acp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/loopdesk/loopdesk/engine/internal/live"
)

const (
	cancelWait = 15 * time.Second // An interrupted agent must end its turn within this time.
	maxNudges  = 10               // An agent is told this often to go on after a denial that no person gave.
)

// round is one turn of the agent. A call has several if messages or denials follow the prompt.
type round struct {
	open   int // This counts the prompts and steering requests that have no answer yet.
	result sdk.PromptResponse
	err    error

	carried  []message // These are in the round's prompt, and reach the model with its first call.
	steered  []message // These were sent during a tool call, and reach the model when it ends.
	denied   string    // It names a request that was denied, if the agent has said nothing since.
	usedTool bool

	interrupted   bool
	cancelOverdue <-chan time.Time

	requests         context.Context // It ends when the round's permission requests are void.
	withdrawRequests context.CancelFunc
}

// prompt starts a round with text and every waiting message.
func (c *conversation) prompt(text string) {
	c.current = &round{carried: c.waiting}
	c.current.requests, c.current.withdrawRequests = context.WithCancel(context.Background())
	c.waiting = nil
	c.rows.startAnswer()
	c.sendPrompt(joinMessages(text, c.current.carried))
}

func (c *conversation) promptRequest(text string) sdk.PromptRequest {
	return sdk.PromptRequest{SessionId: c.session, Prompt: []sdk.ContentBlock{sdk.TextBlock(text)}}
}

func (c *conversation) sendPrompt(text string) {
	r := c.current
	r.open++
	request(c.wire, sdk.AgentMethodSessionPrompt, c.promptRequest(text), func(result sdk.PromptResponse, err error) {
		// OpenCode answers all prompts of a turn with the same usage, so only one answer counts.
		if err != nil {
			r.err = err
		} else {
			r.result = result
		}
		c.answered()
	})
}

// interrupt cancels the round, which ends its tools.
func (c *conversation) interrupt() {
	r := c.current
	if r.interrupted {
		return
	}
	r.interrupted, r.cancelOverdue = true, time.After(cancelWait)
	// The wire reports a write that fails.
	_ = c.wire.conn.SendNotification(context.Background(), sdk.AgentMethodSessionCancel, sdk.CancelNotification{SessionId: c.session})
	r.withdrawRequests()
}

// answered notes the answer to one of the round's requests. After the last, it starts the next round or finishes.
func (c *conversation) answered() {
	r := c.current
	r.open--
	if r.open > 0 {
		return
	}
	r.withdrawRequests()
	c.stopTools()
	c.countRound(r)
	if err := r.failure(); err != nil {
		c.fail(err)
	}
	if c.finished {
		return
	}
	if r.result.StopReason == sdk.StopReasonEndTurn && r.denied == "" && !r.interrupted {
		c.deliver(&r.carried)
		c.deliver(&r.steered)
	}
	// An agent may drop what it has not shown to the model, so that is sent again.
	c.waiting = slices.Concat(r.carried, r.steered, c.waiting)
	c.takeQueued()
	c.goOn(r)
}

// goOn starts the round after r, if there is more to say.
func (c *conversation) goOn(r *round) {
	switch {
	case r.denied != "" && !r.interrupted:
		// OpenCode and Codex end their turn at a denial, with the work undone.
		c.nudges++
		if c.turn.Level != live.Ask && c.nudges > maxNudges {
			c.fail(fmt.Errorf("the agent keeps asking for what permissions: %s does not allow: %s", c.turn.Level, r.denied))
			return
		}
		c.prompt("This request was denied: " + r.denied + "\nGo on without it.")
	case len(c.waiting) > 0 && !c.rows.modelResponded && r.interrupted:
		c.prompt(c.turn.Prompt) // The prompt may have been cancelled before the agent stored it.
	case len(c.waiting) > 0:
		c.prompt("")
	default:
		c.finished = true
	}
}

// failure returns why the round failed, or nil.
func (r *round) failure() error {
	if r.err != nil {
		if e, ok := errors.AsType[*agentError](r.err); ok && r.interrupted && !e.isLimit() {
			return nil // Some agents report the cancellation as an error.
		}
		return r.err
	}
	switch r.result.StopReason {
	case sdk.StopReasonEndTurn:
		return nil
	case sdk.StopReasonCancelled:
		if r.interrupted || r.denied != "" {
			return nil
		}
		return errors.New("the agent cancelled its turn")
	case sdk.StopReasonMaxTokens:
		return errors.New("the agent stopped at its limit of tokens")
	case sdk.StopReasonMaxTurnRequests:
		return errors.New("the agent stopped at its limit of model calls in a turn")
	case sdk.StopReasonRefusal:
		return errors.New("the agent refused to go on")
	default:
		return fmt.Errorf("the agent stopped for an unknown reason, %q", r.result.StopReason)
	}
}
