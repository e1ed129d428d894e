package agent

import (
	"cmp"
	"context"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/live"
)

func claudeLive() liveLauncher {
	return liveLauncher{args: claudeLiveArgs, env: claudeAdapter().env, protocol: newClaudeProtocol, enforcesLevel: true}
}

func claudeLiveArgs(c Call) []string {
	var asking []string
	if c.level() == live.Ask || c.CanAsk {
		// The flag that lets Claude Code ask also adds these tools, which a one-way call does not have.
		unwanted := "EnterPlanMode,ExitPlanMode"
		if !c.CanAsk {
			unwanted += ",AskUserQuestion"
		}
		asking = []string{"--disallowedTools", unwanted, "--permission-prompt-tool", "stdio"}
	}
	start := slices.Concat(asking, []string{"--input-format", "stream-json"})
	if c.level() != live.Ask {
		return slices.Concat(start, claudeArgs(c))
	}
	// A rule to ask outranks the rules in the user's own settings that allow.
	const rules = `{"permissions":{"ask":["Bash","Edit","Write","NotebookEdit"]}}`
	return slices.Concat(start, []string{"-p", "--output-format", "stream-json", "--verbose", "--permission-mode", "default", "--settings", rules}, c.options.args,
		optionalFlag("--add-dir", c.RunDir), optionalFlag("--model", c.Model), optionalFlag("--resume", c.Session.ID), c.Agent.Args)
}

// claudeProtocol speaks Claude Code's stream-json for one call. The one-way reader reads the events that both ways share.
type claudeProtocol struct {
	call   Call
	stream *stream
	report func() // passes on the session and the usage
	host   live.Host
	input  *claudeInput

	lines   chan []byte
	readErr error // is set before lines is closed

	working     bool           // a turn has begun and has no result yet
	lifecycle   bool           // the program says when it takes up a message
	interrupted bool           // an interrupt was sent
	held        []live.Message // the messages that are not sent yet
	sent        map[string]int // the ids of the messages that are sent and not yet taken up, by their uuids

	asking   sync.WaitGroup
	withdraw map[string]context.CancelFunc // by request id
}

func newClaudeProtocol(c Call) live.Protocol {
	s := newStream(c)
	if s == nil { // The loop reads this agent's one-way output as text.
		s = &stream{log: c.Log, sessionBefore: c.Session, transcript: c.Transcript}
	}
	s.reader = claudeAdapter().reader
	return &claudeProtocol{call: c, stream: s, report: progressReporter(c, s), lines: make(chan []byte), sent: map[string]int{}, withdraw: map[string]context.CancelFunc{}}
}

// Converse implements live.Protocol. The caller then calls readRest, and takes the details of the outcome from the stream.
func (p *claudeProtocol) Converse(ctx context.Context, stdin io.Writer, stdout io.Reader, _ live.Turn, host live.Host) live.Outcome {
	p.host, p.input = host, &claudeInput{to: stdin}
	go p.scan(stdout)
	asks, withdrawAll := context.WithCancel(ctx)
	defer p.asking.Wait()
	defer withdrawAll()
	p.input.say(newUUID(), claudePrompt(p.call))
	p.working = true
	if !p.follow(ctx, asks) || len(p.sent) > 0 {
		p.stopTurn(asks)
	}
	if p.stream.succeeded && !p.working {
		return live.Outcome{}
	}
	return live.Outcome{Failure: cmp.Or(p.stream.failure, "the agent exited without finishing its turn")}
}

// follow reads events and sends messages until the conversation is over. It returns false if a turn may still be running.
func (p *claudeProtocol) follow(ctx, asks context.Context) bool {
	for p.working || len(p.sent) > 0 && p.stream.failure == "" {
		var neverStarted <-chan time.Time
		if !p.working {
			neverStarted = time.After(p.call.Grace)
		}
		select {
		case line, open := <-p.lines:
			if !open {
				if p.readErr != nil {
					p.stream.fail("the agent's output cannot be read: " + p.readErr.Error())
				}
				return p.readErr == nil
			}
			p.readLine(asks, line)
		case m := <-p.host.Messages():
			p.held = append(p.held, m)
		case <-neverStarted:
			return true
		case <-ctx.Done():
			return false
		}
		p.sendHeld()
	}
	return true
}

// sendHeld sends the held messages, if there will be a way to tell that they have arrived.
func (p *claudeProtocol) sendHeld() {
	if len(p.held) == 0 || p.stream.failure != "" || p.stream.session == "" && p.working {
		return
	}
	// The interrupt goes first. Otherwise it could end the very turn that has taken up the message.
	if p.working && slices.ContainsFunc(p.held, func(m live.Message) bool { return m.Now }) {
		p.interrupt(false)
		for i := range p.held {
			p.held[i].Now = false
		}
	}
	// Without lifecycle events, each message has a turn of its own, so that a result tells which one it answers.
	for len(p.held) > 0 && (p.lifecycle || !p.working) {
		id := newUUID()
		p.input.say(id, claudePrompt(Call{Prompt: p.held[0].Text}))
		p.sent[id], p.held, p.working = p.held[0].ID, p.held[1:], p.working || !p.lifecycle
	}
}

func (p *claudeProtocol) interrupt(dropQueued bool) {
	p.interrupted = true
	p.input.interrupt(dropQueued)
}

// stopTurn interrupts the turn, drops the messages that wait, and gives the program a second to report what it has spent.
func (p *claudeProtocol) stopTurn(asks context.Context) {
	p.interrupt(true)
	deadline := time.After(time.Second)
	for p.working || len(p.sent) > 0 && p.lifecycle {
		select {
		case line, open := <-p.lines:
			if !open {
				return
			}
			p.readLine(asks, line)
		case <-deadline:
			return
		}
	}
}

// readRest reads what the program printed between the end of the conversation and its own.
func (p *claudeProtocol) readRest() error {
	for line := range p.lines {
		if e := decodeClaudeControl(line); e.Type != "control_request" {
			p.readEvent(e, line)
		}
	}
	return nil
}
