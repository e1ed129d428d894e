// Package live says what a two-way protocol with an agent must do. The packages below it each speak one.
package live

import (
	"context"
	"encoding/json"
	"io"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// Protocol talks to an agent's program, which the caller has started and will end.
type Protocol interface {
	// Converse gives the prompt, and returns when the agent has finished with it and with every message that was taken from
	// the host. If ctx ends, it interrupts the turn so that no tool is left running, and returns within about a second with what it knows.
	// A program that dies or breaks the protocol is a Failure in the outcome. Junk between messages is a notice.
	Converse(ctx context.Context, stdin io.Writer, stdout io.Reader, turn Turn, host Host) Outcome
}

// Level is what an agent may do.
type Level string

// The levels.
const (
	Read Level = "read"
	Ask  Level = "ask" // Reading is free, and edits and commands wait for a person.
	Edit Level = "edit"
	Full Level = "full"
)

// Turn is one prompt for a live agent.
type Turn struct {
	Prompt  string
	Session machine.Session // An empty ID starts a new one.
	Dir     string
	RunDir  string // The agent may read the run's folder.
	Writes  bool   // It may also write there, whatever its level.
	Model   string
	Level   Level
	CanAsk  bool // It may put questions to a person.

	Servers []Server        // These are the MCP servers that the protocol is to pass on.
	Schema  json.RawMessage // This is the JSON Schema of the answer, or is empty.
}

// Server is an MCP server. It has either a Command or a URL.
type Server struct {
	Name    string
	Command string
	Args    []string
	Env     map[string]string
	URL     string
	Headers map[string]string
}

// Outcome is what a turn came to.
type Outcome struct {
	Answer      string
	Failure     string // It is empty if the turn succeeded.
	Session     machine.Session
	SessionLost bool // The agent does not know the session that it was to resume.
	Usage       machine.Usage
	Metered     bool // Usage was reported, so zero tokens means that none were used.
	Limited     bool
	ResetAt     time.Time
}

// Host is the run, as a protocol sees it. Its methods are safe for use by several goroutines.
type Host interface {
	Person
	// Session is told the conversation's id as soon as it is known.
	Session(id string)
	// Spent is told what the call has spent so far, whenever that grows.
	Spent(machine.Usage)
	// Record adds an entry to the transcript, or updates one.
	Record(transcript.Entry)
}

// Person is whoever supervises the run.
type Person interface {
	// Messages yields what they say to the agent. One that is taken and never reported as delivered goes into the next prompt.
	Messages() <-chan Message
	// Delivered is told when a message has reached the model.
	Delivered(id int)
	// Ask waits for the reply to a request, which the level may give at once. If ctx ends first, the reply is a denial.
	Ask(ctx context.Context, r Request) Reply
}

// Message is what a person says to an agent at work.
type Message struct {
	ID   int
	Text string
	Now  bool // The agent is interrupted for it. Otherwise it gets it at its next tool boundary.
}

// Action says what a request is for.
type Action string

// The actions.
const (
	ReadFiles Action = "read"
	EditFiles Action = "edit"
	Execute   Action = "execute"
	Question  Action = "question"
	Other     Action = "other" // This is any tool that is none of the above.
)

// Request is a permission or an answer that an agent asks for.
type Request struct {
	Action  Action
	Tool    string
	Text    string   // Text is the whole command, the question, or a description.
	Paths   []string // Paths are the files that an edit changes.
	Diff    string
	Options []string // Options are the answers that a question offers.
}

// Reply answers a request. Its zero value is a denial.
type Reply struct {
	Allow bool   // For a question, Allow is true if there is an answer.
	Text  string // Text is the answer, or the note of a denial.

	Withdrawn bool // the call was stopped before a person replied, so this is no denial
}
