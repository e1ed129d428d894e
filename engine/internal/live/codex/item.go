package codex

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

const (
	paragraphBreak = "\n\n"
	maxRemembered  = 4 << 20 // Streamed text beyond this is not compared with the final text.
)

// item is one step of a turn.
type item struct {
	Type, ID, Status, ClientID, Text  string
	Command, AggregatedOutput         string
	Server, Tool, Query, Path, Prompt string
	AgentThreadID, AgentPath          string
	ExitCode                          int
	Summary, ReceiverThreadIDs        []string
	Changes                           []change
	Arguments                         json.RawMessage
	Error                             struct{ Message string }
	Result                            struct{ Content []struct{ Text string } }
}

// row is an item in the transcript that has not completed.
type row struct {
	entry    transcript.Entry
	changes  []change
	streamed strings.Builder
	recorded bool
	stopped  bool
}

func (c *conversation) itemChanged(it item, parent string, own, completed bool) {
	switch it.Type {
	case "userMessage":
		if own {
			c.hear(it.ClientID)
		}
		return
	case "hookPrompt", "functionCallOutput", "":
		return
	case "agentMessage":
		if own && completed {
			c.out.Answer = it.Text
		}
	case "collabAgentToolCall", "subAgentActivity":
		c.out.Usage.Incomplete = true
		for _, thread := range append(it.ReceiverThreadIDs, it.AgentThreadID) {
			if thread != "" && thread != c.out.Session.ID {
				s := c.subagent(thread)
				s.parent = cmp.Or(s.parent, it.ID)
			}
		}
	}
	entry, body := describe(it, c.turn.Dir)
	r := c.rows[it.ID]
	if r == nil {
		entry.Parent, entry.At = parent, time.Now()
		r = &row{entry: entry, changes: it.Changes}
		c.rows[it.ID] = r
		if entry.Kind == transcript.Tool {
			c.record(r, transcript.Entry{}, "")
		}
	}
	if !completed {
		return
	}
	delete(c.rows, it.ID)
	var update transcript.Entry
	body = r.unseen(body)
	if entry.Kind == transcript.Tool && !r.stopped {
		update = transcript.Entry{Ended: time.Now(), State: finalState(it), Summary: entry.Summary}
		if update.State == transcript.Failed && c.round.interrupted {
			update.State = transcript.Stopped
		} else if it.ExitCode != 0 {
			body += fmt.Sprintf("\n[exit status %d]\n", it.ExitCode)
		}
	}
	if body != "" || update.State != "" {
		c.record(r, update, body)
	}
}

// record updates a row, or adds it, and appends body to its text or output.
func (c *conversation) record(r *row, update transcript.Entry, body string) {
	if !r.recorded {
		update, r.recorded = r.entry, true
	}
	update.ID, update.Kind = r.entry.ID, r.entry.Kind
	if update.Kind == transcript.Tool {
		update.Output = body
	} else {
		update.Text = body
	}
	c.host.Record(update)
}

func (c *conversation) extend(id, delta string) {
	if r := c.rows[id]; r != nil && delta != "" {
		if r.streamed.Len() <= maxRemembered {
			r.streamed.WriteString(delta)
		}
		c.record(r, transcript.Entry{}, delta)
	}
}

// unseen returns the part of an item's final text that was not streamed. Codex often does not stream a command's first line.
func (r *row) unseen(whole string) string {
	before, after, found := strings.Cut(whole, r.streamed.String())
	switch {
	case whole == "" || r.streamed.Len() > maxRemembered:
		return ""
	case !found:
		return "\n[in full:]\n" + whole
	case before != "":
		return after + "\n[printed before the above:]\n" + before
	}
	return after
}

// stopTools marks the tools that are still running as stopped.
func (c *conversation) stopTools() {
	for _, id := range slices.Sorted(maps.Keys(c.rows)) {
		if r := c.rows[id]; r.entry.Kind == transcript.Tool && !r.stopped {
			r.stopped = true
			c.record(r, transcript.Entry{State: transcript.Stopped, Ended: time.Now()}, "")
		}
	}
}

func finalState(it item) transcript.State {
	switch {
	case it.Status == "declined":
		return transcript.Denied
	case it.Status == "interrupted":
		return transcript.Stopped
	case it.Status == "failed" || it.ExitCode != 0:
		return transcript.Failed
	}
	return transcript.OK
}
