package codex

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/live"
)

// round is one of Codex's turns. A call has several if a message interrupts one or comes too late for it.
type round struct {
	id          string
	batch       string // This is the client id of the messages that began it, if any did.
	heard       bool   // Its input is in the thread, so an interrupt cannot lose that.
	interrupted bool
	stopCalls   int    // This many requests to stop something are unanswered.
	status      string // It is empty until the turn ends.
	failure     turnError
}

type turnError struct {
	Message        string
	CodexErrorInfo json.RawMessage
}

// message is what a person said that has not yet reached the model.
type message struct {
	live.Message
	isNote bool   // It is the note of a denial, which the host does not track.
	batch  string // This is the client id under which it was last sent, if it was.
}

func textInput(text string) object { return object{"type": "text", "text": text} }

// advance does whatever the state of the conversation now calls for.
func (c *conversation) advance() {
	r := c.round
	urgent := slices.ContainsFunc(c.pending, func(m *message) bool { return m.Now && m.batch == "" })
	switch {
	case r == nil:
		if c.stopping {
			c.fail(stoppedText)
		}
	case r.stopCalls > 0:
	case r.status != "":
		c.afterRound()
	case r.id == "" || r.interrupted:
	case c.stopping || urgent && r.heard:
		c.interrupt()
	case r.heard:
		c.steer()
	}
}

func (c *conversation) startRound(input []object, batch string) {
	r := &round{batch: batch}
	c.round, c.deadline = r, nil
	params := object{"threadId": c.out.Session.ID, "input": input}
	if batch != "" {
		params["clientUserMessageId"] = batch
	}
	if len(c.turn.Schema) > 0 {
		params["outputSchema"] = c.turn.Schema
	}
	c.call("turn/start", params, func(result json.RawMessage, err error) {
		var started struct{ Turn struct{ ID string } }
		switch {
		case err != nil:
			r.status, r.failure.Message = "failed", err.Error()
		case json.Unmarshal(result, &started) != nil || started.Turn.ID == "":
			c.fail("the agent named no turn in its answer to turn/start")
		default:
			r.id, c.ownTurns[started.Turn.ID] = started.Turn.ID, true
		}
	})
}

func (c *conversation) afterRound() {
	r := c.round
	if r.interrupted {
		c.stopTools()
	}
	switch {
	case r.status != "completed" && r.status != "interrupted":
		c.out.Limited = string(r.failure.CodexErrorInfo) == `"usageLimitExceeded"`
		c.fail(r.failure.Message)
	case r.status == "interrupted" && (c.stopping || !r.interrupted):
		c.fail(stoppedText)
	case len(c.pending) > 0 && !c.stopping:
		// What is still pending came too late for the turn, or was dropped by the interrupt.
		for _, m := range c.pending {
			m.batch = ""
		}
		c.startRound(c.takeUnsent())
	default:
		c.finished = true
	}
}

// takeUnsent returns the messages that have not been sent, and gives them one client id.
func (c *conversation) takeUnsent() (input []object, batch string) {
	batch = "loopdesk-" + strconv.Itoa(c.batches+1)
	for _, m := range c.pending {
		if m.batch == "" {
			m.batch, input = batch, append(input, textInput(m.Text))
		}
	}
	if len(input) > 0 {
		c.batches++
	}
	return input, batch
}

// steer gives new messages to the running turn. If Codex refuses them, they stay pending and begin the next.
func (c *conversation) steer() {
	if input, batch := c.takeUnsent(); len(input) > 0 {
		params := object{"threadId": c.out.Session.ID, "expectedTurnId": c.round.id, "input": input, "clientUserMessageId": batch}
		c.call("turn/steer", params, nil)
	}
}

// hear notes that the model has the input of the round, and the messages with a client id.
func (c *conversation) hear(batch string) {
	c.round.heard = true
	c.pending = slices.DeleteFunc(c.pending, func(m *message) bool {
		arrived := m.batch != "" && (m.batch == batch || m.batch == c.round.batch)
		if arrived && !m.isNote {
			c.host.Delivered(m.ID)
		}
		return arrived
	})
}

func (c *conversation) interrupt() {
	c.round.interrupted = true
	c.deadline = cmp.Or(c.deadline, time.After(interruptWait))
	c.stopThread(c.out.Session.ID, c.round.id)
	for thread, s := range c.subagents {
		if s.turn != "" {
			c.stopThread(thread, s.turn)
		}
	}
	c.withdrawAll()
}

// stopThread interrupts a turn and then ends its commands, which an interrupt alone leaves running.
func (c *conversation) stopThread(thread, turn string) {
	r := c.round
	r.stopCalls++
	// An interrupt is refused if the turn has just ended, which does no harm.
	c.call("turn/interrupt", object{"threadId": thread, "turnId": turn}, func(json.RawMessage, error) {
		c.call("thread/backgroundTerminals/clean", object{"threadId": thread}, func(_ json.RawMessage, err error) {
			r.stopCalls--
			if err != nil {
				c.fail("the agent could not end its commands: " + err.Error())
			}
		})
	})
}
