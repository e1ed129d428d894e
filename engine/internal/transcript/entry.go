// Package transcript keeps the conversation of a prompt visit: one model for every agent, in one file for each visit.
package transcript

import (
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// Kind says what an entry is.
type Kind string

// The kinds of entry.
const (
	Attempt Kind = "attempt" // A call of the visit begins.
	Text    Kind = "text"    // The agent's words, in Markdown.
	Thought Kind = "thought" // The agent's reasoning.
	Plan    Kind = "plan"    // The agent's list of steps, as a Markdown task list.
	Tool    Kind = "tool"    // A tool call.
	Message Kind = "message" // A person's message that has reached the agent.
	Request Kind = "request" // The agent asks for a permission or an answer. Output is the reply.
	Usage   Kind = "usage"   // What the call has spent so far.
	Notice  Kind = "notice"  // A word from Loopdesk or the agent's program, such as a retry. Its State may be Failed.
)

// State is how a tool call or a request stands.
type State string

// The states.
const (
	Running State = "running"
	OK      State = "ok"
	Failed  State = "failed"
	Denied  State = "denied"
	Stopped State = "stopped" // It was interrupted, or its call ended first.
)

// Entry is one row of a transcript. A later entry with the same ID in the same attempt updates the
// row: its Text and Output are added to the row's, and each other field that is set, but for At, replaces the row's.
// The reader relies on ID and Kind being written before At.
type Entry struct {
	ID     string    `json:"id,omitempty"`
	Kind   Kind      `json:"kind,omitempty"`
	Parent string    `json:"parent,omitempty"` // Parent is the ID of the tool call that started the subagent whose entry this is.
	At     time.Time `json:"at,omitzero"`
	Ended  time.Time `json:"ended,omitzero"`
	State  State     `json:"state,omitempty"`

	Text    string `json:"text,omitempty"`
	Tool    string `json:"tool,omitempty"`    // Tool is the tool's name.
	Summary string `json:"summary,omitempty"` // Summary is the command, path or pattern, in one line.
	Input   string `json:"input,omitempty"`
	Output  string `json:"output,omitempty"`
	Diff    string `json:"diff,omitempty"` // Diff is what an edit changes, as a unified diff with file headers.

	Usage machine.Usage `json:"usage,omitzero"`
}
