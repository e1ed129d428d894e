// Package acp talks to an agent in the Agent Client Protocol.
package acp

import (
	"context"
	"errors"
	"io"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// The agents whose habits are known.
const (
	opencode = "opencode"
	gemini   = "gemini"
)

// stopWait is how long an agent gets to end its tools when the call is stopped.
const stopWait = time.Second

// Protocol is the Agent Client Protocol as one agent speaks it.
type Protocol struct {
	Agent string // Agent is "opencode", "gemini", or empty for any other.
}

// conversation is the state of one call. Only the goroutine of Converse touches it, and others reach it through wire.post.
type conversation struct {
	agent string
	turn  live.Turn
	host  live.Host
	wire  *wire
	out   live.Outcome

	session  sdk.SessionId
	canSteer bool
	current  *round // It is nil until the first prompt.
	finished bool

	waiting []message // These have not been sent yet.
	nudges  int       // This counts the turns that the level's denials have ended.

	rows  rows
	tools map[sdk.ToolCallId]*tool
	meter meter
}

// Converse implements [live.Protocol].
func (p Protocol) Converse(ctx context.Context, stdin io.Writer, stdout io.Reader, turn live.Turn, host live.Host) live.Outcome {
	c := &conversation{agent: p.Agent, turn: turn, host: host, tools: map[sdk.ToolCallId]*tool{}, wire: newWire()}
	c.out.Session = turn.Session
	c.wire.start(stdin, stdout, c)
	defer c.wire.close()

	if err := c.open(ctx); err != nil {
		c.fail(err)
		return c.out
	}
	c.prompt(turn.Prompt)
	c.follow(ctx)
	c.current.withdrawRequests()
	c.stopTools()
	c.out.Answer = c.rows.answer.String()
	c.settleUsage()
	if c.agent == gemini && c.out.Failure != "" && turn.Session.ID == "" && !c.rows.modelResponded {
		c.out.Session.ID = "" // Gemini CLI cannot resume a session whose first call failed.
	}
	return c.out
}

// follow handles what the agent and the person say until the agent has finished.
func (c *conversation) follow(ctx context.Context) {
	messages := c.host.Messages()
	for !c.finished {
		select {
		case event := <-c.wire.events:
			event()
		case m, ok := <-messages:
			if ok {
				c.take(m)
			} else {
				messages = nil
			}
		case <-c.current.cancelOverdue:
			c.fail(errors.New("the agent went on after it was interrupted"))
		case err := <-c.wire.broken:
			c.fail(err)
		case <-ctx.Done():
			c.stop()
		}
	}
}

// stop interrupts the turn for good, and waits briefly for the agent to end its tools and report its usage.
func (c *conversation) stop() {
	c.fail(errStopped)
	c.interrupt()
	for overdue := time.After(stopWait); c.current.open > 0; {
		select {
		case event := <-c.wire.events:
			event()
		case err := <-c.wire.broken:
			c.fail(err)
			return
		case <-overdue:
			return
		}
	}
}

// notice puts a word from Loopdesk or the agent's program into the transcript.
func (c *conversation) notice(text string) {
	c.host.Record(transcript.Entry{ID: c.rows.newID(), Kind: transcript.Notice, At: time.Now(), Text: text})
}
