package codex

import (
	"context"
	"encoding/json"

	"github.com/loopdesk/loopdesk/engine/internal/live"
)

const codeMethodNotFound = -32601

// request has the fields of the requests that a person can answer.
type request struct {
	ItemID, Command, Cwd, Reason, GrantRoot string
	NetworkApprovalContext                  struct{ Host string }
	Questions                               []struct {
		ID, Question string
		Options      []struct{ Label string }
	}
}

func (c *conversation) requested(e envelope) {
	var r request
	if json.Unmarshal(e.Params, &r) != nil || c.round == nil {
		c.refuse(e)
		return
	}
	switch edit := c.rows[r.ItemID]; {
	case e.Method == "item/commandExecution/requestApproval" && r.NetworkApprovalContext.Host != "":
		c.askPermission(e, live.Request{Action: live.Other, Tool: "network", Text: "Connect to " + r.NetworkApprovalContext.Host})
	case e.Method == "item/commandExecution/requestApproval" && r.Command != "":
		text := withoutShell(r.Command)
		if r.Cwd != "" && r.Cwd != c.turn.Dir {
			text += "\n# in " + r.Cwd
		}
		if r.Reason != "" {
			c.notice(r.Reason)
		}
		c.askPermission(e, live.Request{Action: live.Execute, Tool: commandTool, Text: text})
	case e.Method == "item/fileChange/requestApproval" && edit != nil && len(edit.changes) > 0:
		// The request names only the item, which has the changes.
		ask := live.Request{Action: live.EditFiles, Tool: editTool, Text: edit.entry.Summary, Paths: paths(edit.changes), Diff: edit.entry.Diff}
		if r.GrantRoot != "" {
			ask.Text, ask.Paths = ask.Text+", and later anything in "+r.GrantRoot, append(ask.Paths, r.GrantRoot)
		}
		c.askPermission(e, ask)
	case e.Method == "item/tool/requestUserInput":
		c.askQuestions(e, r)
	default:
		c.refuse(e)
	}
}

func (c *conversation) refuse(e envelope) {
	text := "Loopdesk refused a request that it does not understand: " + clip([]byte(e.Method))
	c.notice(text)
	c.send(object{"id": e.ID, "error": object{"code": codeMethodNotFound, "message": text}})
}

func (c *conversation) askPermission(e envelope, r live.Request) {
	c.ask(e, func(ctx context.Context) (object, string) {
		switch reply := c.host.Ask(ctx, r); {
		case reply.Allow:
			return object{"decision": "accept"}, ""
		case reply.Text != "" && c.turn.Level == live.Ask:
			return object{"decision": "decline"}, "I denied your request (" + oneLine(r.Text) + "): " + reply.Text
		}
		return object{"decision": "decline"}, ""
	})
}

func (c *conversation) askQuestions(e envelope, r request) {
	c.ask(e, func(ctx context.Context) (object, string) {
		answers := object{}
		for _, q := range r.Questions {
			if ctx.Err() != nil {
				break
			}
			ask := live.Request{Action: live.Question, Tool: "request_user_input", Text: q.Question}
			for _, option := range q.Options {
				ask.Options = append(ask.Options, option.Label)
			}
			if reply := c.host.Ask(ctx, ask); reply.Allow {
				answers[q.ID] = object{"answers": []string{reply.Text}}
			} else if reply.Text != "" {
				answers[q.ID] = object{"answers": []string{"No answer was given. " + reply.Text}}
			}
		}
		return object{"answers": answers}, ""
	})
}

// ask runs decide beside the conversation, and sends its result unless the request was withdrawn meanwhile.
// A decision cannot carry a note, so the note goes ahead of it as a message.
func (c *conversation) ask(e envelope, decide func(context.Context) (result object, note string)) {
	if c.round.interrupted {
		return // The interrupt ends the request.
	}
	id := string(e.ID)
	c.withdraw(id)
	ctx, cancel := context.WithCancel(context.Background())
	c.open[id] = cancel
	c.asking.Go(func() {
		result, note := decide(ctx)
		c.post(func() {
			if note != "" {
				c.pending = append(c.pending, &message{Message: live.Message{Text: note}, isNote: true})
			}
			if ctx.Err() != nil || c.stopping {
				return
			}
			c.withdraw(id)
			if note != "" {
				c.steer()
			}
			c.send(object{"id": e.ID, "result": result})
		})
	})
}

func (c *conversation) withdraw(id string) {
	if cancel := c.open[id]; cancel != nil {
		cancel()
		delete(c.open, id)
	}
}

func (c *conversation) withdrawAll() {
	for id := range c.open {
		c.withdraw(id)
	}
}
