package acp

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/loopdesk/loopdesk/engine/internal/live"
)

// serve answers a request of the agent. The SDK calls it in a goroutine of its own.
func (c *conversation) serve(ctx context.Context, method string, params json.RawMessage) (any, *sdk.RequestError) {
	if method != sdk.ClientMethodSessionRequestPermission {
		// OpenCode offers each edit to the client, and makes it itself when that is refused.
		if method != sdk.ClientMethodFsWriteTextFile || c.agent != opencode {
			c.wire.post(func() {
				c.notice("The agent's request " + clip([]byte(method)) + " is not supported, and was refused.")
			})
		}
		return nil, sdk.NewMethodNotFound(method)
	}
	var asked sdk.RequestPermissionRequest
	if err := json.Unmarshal(params, &asked); err != nil {
		c.wire.post(func() { c.notice("A permission request could not be read, and was refused: " + err.Error()) })
		return nil, sdk.NewInvalidParams(err.Error())
	}
	outcome := make(chan sdk.RequestPermissionOutcome, 1)
	c.wire.post(func() { c.ask(ctx, asked, outcome) })
	select {
	case o := <-outcome:
		return sdk.RequestPermissionResponse{Outcome: o}, nil
	case <-c.wire.closed:
		return sdk.RequestPermissionResponse{Outcome: sdk.NewRequestPermissionOutcomeCancelled()}, nil
	}
}

// ask puts a permission request to the host, and sends one value on outcome. ctx ends if the agent withdraws the request.
func (c *conversation) ask(ctx context.Context, asked sdk.RequestPermissionRequest, outcome chan<- sdk.RequestPermissionOutcome) {
	r := c.current
	if r == nil || r.interrupted {
		outcome <- sdk.NewRequestPermissionOutcomeCancelled()
		return
	}
	t := c.updateTool(asked.ToolCall, "")
	if !c.canSteer && len(c.waiting) > 0 && c.runningTools() == 1 {
		// This agent takes messages only between turns. The last tool has ended and the next has not begun, so the turn can end here.
		c.interrupt()
		outcome <- sdk.NewRequestPermissionOutcomeCancelled()
		return
	}
	request := t.request(c.turn.Dir)
	allow, canAllow := choose(asked.Options, sdk.PermissionOptionKindAllowOnce)
	deny, _ := choose(asked.Options, sdk.PermissionOptionKindRejectOnce)
	if !canAllow {
		c.notice("A request was denied because the agent offered no way to allow it just once: " + request.Text)
		c.deny(t, request, "")
		outcome <- deny
		return
	}
	go func() {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(r.requests, cancel)()
		reply := c.host.Ask(ctx, request)
		withdrawn := ctx.Err() != nil
		c.wire.post(func() {
			switch {
			case withdrawn || r.requests.Err() != nil:
				outcome <- sdk.NewRequestPermissionOutcomeCancelled()
			case reply.Allow:
				outcome <- allow
			default:
				c.deny(t, request, reply.Text)
				outcome <- deny
			}
		})
	}()
}

// deny notes a denial. The protocol's answer has no room for a person's note, so that follows as a message.
func (c *conversation) deny(t *tool, request live.Request, note string) {
	t.denied, c.current.denied = true, cmp.Or(request.Text, request.Tool)
	if note != "" && c.turn.Level == live.Ask {
		text := "The user denied this request: " + c.current.denied + "\nTheir note: " + note
		c.waiting = append(c.waiting, message{Message: live.Message{Text: text}, isNote: true})
	}
}

// choose selects the option of a kind, since each agent has its own ids. Without one, the outcome is a cancellation.
func choose(options []sdk.PermissionOption, kind sdk.PermissionOptionKind) (sdk.RequestPermissionOutcome, bool) {
	i := slices.IndexFunc(options, func(o sdk.PermissionOption) bool { return o.Kind == kind })
	if i < 0 {
		return sdk.NewRequestPermissionOutcomeCancelled(), false
	}
	return sdk.NewRequestPermissionOutcomeSelected(options[i].OptionId), true
}
