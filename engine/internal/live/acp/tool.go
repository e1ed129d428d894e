package acp

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// tool is what is known of a tool call. Each update gives only the fields that have changed.
type tool struct {
	name, title string
	kind        sdk.ToolKind
	input       string // It is JSON.
	paths       []string
	diff        string
	output      string // This much has been recorded.
	denied      bool
	ended       bool
}

// updateTool applies a change to a tool call and records it. status is empty if the change does not give one.
func (c *conversation) updateTool(change sdk.ToolCallUpdate, status sdk.ToolCallStatus) *tool {
	meta := orZero(change.Meta.Ptr())
	entry := transcript.Entry{ID: string(change.ToolCallId), Kind: transcript.Tool, Parent: parentOf(meta)}
	t := c.tools[change.ToolCallId]
	if t == nil {
		c.modelSpoke()
		c.rows.startAnswer()
		t = &tool{name: c.toolName(change)}
		c.tools[change.ToolCallId], c.current.usedTool = t, true
		entry.Tool, entry.At, entry.State = t.name, time.Now(), transcript.Running
		if c.agent == opencode && t.name == "task" {
			c.meter.costIsPartial = true // A task has a session of its own.
		}
	}
	before := *t
	t.apply(change)
	if t.summary() != before.summary() {
		entry.Summary = t.summary()
	}
	if t.input != before.input {
		entry.Input = t.input
	}
	if t.diff != before.diff {
		entry.Diff = t.diff
	}
	ends := status == sdk.ToolCallStatusCompleted || status == sdk.ToolCallStatusFailed
	// The content of a call that has not begun describes it, and is no output. With Gemini CLI that holds until the call ends.
	runs := c.agent != gemini && (status == sdk.ToolCallStatusInProgress || status == "" && t.output != "")
	if !t.ended && (ends || runs) {
		entry.Output = t.newOutput(change, ends)
	}
	var terminal struct{ Data string }
	if json.Unmarshal(meta["terminal_output_delta"], &terminal) == nil {
		entry.Output += terminal.Data
	}
	if ends && !t.ended {
		if c.agent == opencode && t.name == "todowrite" && status == sdk.ToolCallStatusCompleted {
			c.recordTodos(t.input)
		}
		entry.State, entry.Ended = c.endState(t, change), time.Now()
		*t = tool{name: t.name, title: t.title, kind: t.kind, ended: true} // A long turn must not hold every output.
	}
	if entry != (transcript.Entry{ID: entry.ID, Kind: entry.Kind, Parent: entry.Parent}) {
		c.host.Record(entry)
	}
	return t
}

// toolName returns the name of a new call's tool, which the protocol does not require.
func (c *conversation) toolName(call sdk.ToolCallUpdate) string {
	name := orZero(call.Name.Ptr())
	if prefix, _, ok := strings.Cut(string(call.ToolCallId), "__"); ok && c.agent == gemini {
		name = cmp.Or(name, prefix)
	}
	if c.agent == opencode {
		name = cmp.Or(name, orZero(call.Title.Ptr()))
	}
	return cmp.Or(name, string(orZero(call.Kind.Ptr())), "tool")
}

// newOutput returns the output that has not been recorded yet. Each update repeats all of it.
func (t *tool) newOutput(change sdk.ToolCallUpdate, last bool) string {
	var parts []string
	for _, content := range orZero(change.Content.Ptr()) {
		if content.Content != nil {
			parts = append(parts, textOf(content.Content.Content))
		}
	}
	all := strings.Join(parts, "\n")
	// A raw output that is a string is the same text without Markdown around it.
	var raw string
	if json.Unmarshal(orZero(change.RawOutput.Ptr()), &raw) == nil && raw != "" {
		all = raw
	}
	added, continues := strings.CutPrefix(all, t.output)
	switch {
	case continues:
		t.output = all
		return added
	case last && all != "":
		return "\n" + all
	}
	return "" // The agent shows only the end of a long output while the tool runs.
}

// endState says how a call ended. Agents report a command that failed or was killed as completed.
// Gemini CLI gives no exit code, so its failed commands cannot be told from those that passed.
func (c *conversation) endState(t *tool, change sdk.ToolCallUpdate) transcript.State {
	var raw struct{ Metadata struct{ Exit int } }
	_ = json.Unmarshal(orZero(change.RawOutput.Ptr()), &raw)
	var terminal struct {
		Exit int `json:"exit_code"`
	}
	_ = json.Unmarshal(orZero(change.Meta.Ptr())["terminal_exit"], &terminal)
	failed := orZero(change.Status.Ptr()) == sdk.ToolCallStatusFailed
	switch {
	case t.denied:
		return transcript.Denied
	case c.current.interrupted && (failed || t.kind == sdk.ToolKindExecute):
		return transcript.Stopped
	case failed || raw.Metadata.Exit != 0 || terminal.Exit != 0:
		return transcript.Failed
	}
	return transcript.OK
}

func (c *conversation) runningTools() int {
	n := 0
	for _, t := range c.tools {
		if !t.ended && !t.denied {
			n++
		}
	}
	return n
}

// stopTools ends the calls that the agent has left open.
func (c *conversation) stopTools() {
	for id, t := range c.tools {
		if t.ended {
			continue
		}
		state := transcript.Stopped
		if t.denied {
			state = transcript.Denied
		}
		t.ended = true
		c.host.Record(transcript.Entry{ID: string(id), Kind: transcript.Tool, State: state, Ended: time.Now()})
	}
}
