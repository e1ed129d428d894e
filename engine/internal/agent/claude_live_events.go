package agent

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"
)

func (p *claudeProtocol) scan(stdout io.Reader) {
	defer close(p.lines)
	scanner := bufio.NewScanner(stdout)
	scanner.Buffer(make([]byte, 64<<10), maxLineBytes)
	for scanner.Scan() {
		p.lines <- slices.Clone(scanner.Bytes())
	}
	p.readErr = scanner.Err()
}

// claudeControl holds the fields of an event that steer the conversation.
type claudeControl struct {
	Type, Subtype, State string
	Command              string `json:"command_uuid"`
	RequestID            string `json:"request_id"`
	Request              claudeRequest
	Reason               string `json:"terminal_reason"`
}

func decodeClaudeControl(line []byte) (e claudeControl) {
	_ = json.Unmarshal(line, &e) // The one-way reader deals with a line that is not an event.
	return e
}

func (p *claudeProtocol) readLine(asks context.Context, line []byte) {
	switch e := decodeClaudeControl(line); e.Type {
	case "control_request":
		ctx, cancel := context.WithCancel(asks)
		p.withdraw[e.RequestID] = cancel
		p.asking.Go(func() {
			defer cancel()
			p.answer(ctx, e.RequestID, e.Request)
		})
	case "control_cancel_request":
		if cancel := p.withdraw[e.RequestID]; cancel != nil {
			cancel()
		}
	default:
		p.readEvent(e, line)
	}
}

func (p *claudeProtocol) readEvent(e claudeControl, line []byte) {
	if e.Type == "command_lifecycle" {
		p.lifecycle = true
		if id, ours := p.sent[e.Command]; ours && e.State != "queued" {
			delete(p.sent, e.Command)
			if e.State == "started" {
				p.working = true
				p.host.Delivered(id)
			}
		}
		return
	}
	if e.Type == "result" && p.interrupted && e.Subtype == "error_during_execution" && (e.Reason == "" && len(p.held) > 0 || strings.HasPrefix(e.Reason, "aborted")) {
		// A turn that was interrupted on purpose has not failed, but its cost counts.
		decodeEvents(countClaudeResult)(p.stream, line)
		p.stream.turnEnded, p.stream.succeeded = true, false
		p.stream.recordUsage()
	} else {
		p.stream.readStdoutLine(line)
	}
	if !p.lifecycle && (e.Type == "assistant" || e.Type == "result") {
		for key, id := range p.sent {
			delete(p.sent, key)
			p.host.Delivered(id)
		}
	}
	p.working = p.working && e.Type != "result"
	p.report()
}
