package engine

import "github.com/loopdesk/loopdesk/engine/internal/transcript"

// TranscriptEntry is one row of a prompt visit's conversation.
type TranscriptEntry = transcript.Entry

// EntryKind says what a row of a transcript is.
type EntryKind = transcript.Kind

// The kinds of row.
const (
	EntryAttempt = transcript.Attempt // A call of the visit begins.
	EntryText    = transcript.Text    // The agent's words, in Markdown.
	EntryThought = transcript.Thought // The agent's reasoning.
	EntryPlan    = transcript.Plan    // The agent's steps, as a Markdown task list.
	EntryTool    = transcript.Tool    // A tool call.
	EntryMessage = transcript.Message // A person's message that has reached the agent.
	EntryRequest = transcript.Request // The agent asks for a permission or an answer. Output is the reply.
	EntryNotice  = transcript.Notice  // A word from Loopdesk or the agent's program, such as a retry.
)

// EntryState is how a tool call or a request stands.
type EntryState = transcript.State

// The states of a row.
const (
	StateRunning = transcript.Running
	StateOK      = transcript.OK
	StateFailed  = transcript.Failed
	StateDenied  = transcript.Denied
	StateStopped = transcript.Stopped // It was interrupted, or its call ended first.
)

// Transcript reads the conversation of a visit, a row at a time. It is for one goroutine at a time.
type Transcript struct{ rows *transcript.Reader }

// Transcript returns the conversation of a visit, which has no rows until Refresh. The caller must close it.
func (r *Run) Transcript(v *Visit) *Transcript {
	return &Transcript{transcript.NewReader(r.folder.VisitPath(v.Index, v.Node, "transcript"), !v.EndedAt.IsZero())}
}

// Refresh reads what is new, and reports whether there was anything. A visit without a transcript has no rows.
func (t *Transcript) Refresh() (changed bool, err error) { return t.rows.Refresh() }

// Len returns the number of rows.
func (t *Transcript) Len() int { return t.rows.Len() }

// Row reads row i from disk, as it stood at the last Refresh.
func (t *Transcript) Row(i int) (TranscriptEntry, error) { return t.rows.Row(i) }

// Usage returns what the visit's latest call has spent so far.
func (t *Transcript) Usage() Usage { return t.rows.Usage() }

// Close releases the file.
func (t *Transcript) Close() { t.rows.Close() }
