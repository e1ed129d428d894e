package acp

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/live"
)

// message is something to tell the agent after the prompt.
type message struct {
	live.Message
	isNote bool // It is the note of a denial, which the host does not track.
}

func joinMessages(first string, messages []message) string {
	var parts []string
	if first != "" {
		parts = append(parts, first)
	}
	for _, m := range messages {
		parts = append(parts, m.Text)
	}
	return strings.Join(parts, "\n\n")
}

// take accepts a message while the agent is at work.
func (c *conversation) take(m live.Message) {
	c.waiting = append(c.waiting, message{Message: m})
	if m.Now {
		c.interrupt()
	}
	c.steer()
}

// takeQueued accepts the messages that the host has ready, between two rounds.
func (c *conversation) takeQueued() {
	for {
		select {
		case m, ok := <-c.host.Messages():
			if !ok {
				return
			}
			c.waiting = append(c.waiting, message{Message: m})
		default:
			return
		}
	}
}

// steer sends the waiting messages into the turn, if the agent can take them there. It does so only while a tool
// runs: then a model call is sure to follow, and the turn cannot end while the message is on its way.
func (c *conversation) steer() {
	r, batch := c.current, c.waiting
	if !c.canSteer || len(batch) == 0 || r.interrupted || r.denied != "" || c.runningTools() == 0 {
		return
	}
	c.waiting = nil
	if c.agent == opencode {
		r.steered = append(r.steered, batch...)
		c.sendPrompt(joinMessages("", batch))
		return
	}
	r.open++
	request(c.wire, "_session/steering", c.promptRequest(joinMessages("", batch)), func(result struct{ Outcome string }, err error) {
		if err == nil && result.Outcome == "injected" {
			r.steered = append(r.steered, batch...)
		} else {
			c.canSteer, c.waiting = false, slices.Concat(batch, c.waiting)
		}
		c.answered()
	})
}

// modelSpoke notes new output of the model, which shows what has reached it.
func (c *conversation) modelSpoke() {
	c.rows.modelResponded = true
	c.deliver(&c.current.carried)
	if c.runningTools() == 0 && !c.current.interrupted {
		c.deliver(&c.current.steered)
	}
}

// deliver reports the messages as delivered, and empties the list.
func (c *conversation) deliver(messages *[]message) {
	for _, m := range *messages {
		if !m.isNote {
			c.host.Delivered(m.ID)
		}
	}
	*messages = nil
}
