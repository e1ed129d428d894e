// Package codex speaks the protocol of `codex app-server`: JSON-RPC, one message a line.
package codex

import (
	"cmp"
	"context"
	"io"
	"sync"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

const (
	stopWait      = time.Second      // This is how long Codex gets to stop when the call is cancelled.
	interruptWait = 30 * time.Second // This is how long it gets to stop for an urgent message.

	stoppedText = "the agent was interrupted"
	endedText   = "the agent's program ended before it had finished its turn"
)

// Protocol implements live.Protocol.
type Protocol struct{}

// conversation is the state of one call. Only the goroutine of Converse touches it.
type conversation struct {
	*wire
	turn live.Turn
	host live.Host
	out  live.Outcome

	finished bool
	stopping bool             // The caller's context has ended.
	deadline <-chan time.Time // It fires when an interrupt has taken too long.

	round    *round          // It is nil until the thread is open.
	ownTurns map[string]bool // These are the turns that this call started.
	pending  []*message
	batches  int

	rows      map[string]*row // These are the items that have not completed.
	subagents map[string]*subagent

	open   map[string]context.CancelFunc // Each withdraws a request, by its id.
	asking sync.WaitGroup
}

// Converse implements live.Protocol.
func (Protocol) Converse(ctx context.Context, stdin io.Writer, stdout io.Reader, turn live.Turn, host live.Host) live.Outcome {
	c := &conversation{
		wire: newWire(), turn: turn, host: host,
		out:      live.Outcome{Session: turn.Session, Usage: machine.Usage{CostUnknown: true}},
		ownTurns: map[string]bool{}, rows: map[string]*row{}, subagents: map[string]*subagent{}, open: map[string]context.CancelFunc{},
	}
	go c.write(stdin)
	go c.read(stdout, c)
	c.initialize(ctx)
	c.run(ctx)
	c.withdrawAll()
	close(c.closed)
	c.asking.Wait()
	c.stopTools()
	return c.out
}

func (c *conversation) run(ctx context.Context) {
	cancelled, messages := ctx.Done(), c.host.Messages()
	for !c.finished {
		select {
		case event := <-c.events:
			event()
		case m, open := <-messages:
			if !open {
				messages = nil
				continue
			}
			c.pending = append(c.pending, &message{Message: m})
		case <-cancelled:
			cancelled, messages = nil, nil
			c.stopping, c.deadline = true, time.After(stopWait)
		case <-c.deadline:
			c.fail("the agent did not stop when it was interrupted")
		case why := <-c.broken:
			c.fail(why)
		}
		if !c.finished {
			c.advance()
		}
	}
}

// fail ends the conversation. The first failure is the one that is reported.
func (c *conversation) fail(why string) {
	if c.finished {
		return
	}
	c.finished, c.out.Failure = true, cmp.Or(why, "the agent failed and gave no reason")
	// Codex reports a model call only when its tools have ended, so a turn that never ended may have used more.
	if c.round != nil && c.round.status == "" {
		c.out.Usage.Incomplete = true
	}
}

func (c *conversation) notice(text string) {
	c.host.Record(transcript.Entry{Kind: transcript.Notice, At: time.Now(), Text: text})
}
