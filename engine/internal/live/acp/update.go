package acp

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// rows is what is needed to join the agent's chunks into rows of the transcript.
type rows struct {
	count          int
	openID         string // Further chunks from the same source are added to this row.
	openSource     source
	plan           string
	answer         strings.Builder // It holds the agent's words since its last tool call.
	modelResponded bool
}

// source says which row a chunk belongs to.
type source struct {
	kind            transcript.Kind
	message, parent string
}

func (r *rows) newID() string {
	r.count++
	return "acp-" + strconv.Itoa(r.count)
}

func (r *rows) startAnswer() {
	r.openID = ""
	r.answer.Reset()
}

// update handles a session/update. Those before the first prompt are history that loading a session replays.
func (c *conversation) update(params json.RawMessage) {
	if c.current == nil {
		return
	}
	var n struct {
		SessionID sdk.SessionId
		Update    json.RawMessage
	}
	var u sdk.SessionUpdate
	if json.Unmarshal(params, &n) != nil || n.SessionID != c.session || json.Unmarshal(n.Update, &u) != nil {
		return // The protocol keeps gaining kinds of update.
	}
	switch {
	case u.AgentMessageChunk != nil:
		m := u.AgentMessageChunk
		c.chunk(source{transcript.Text, string(orZero(m.MessageId)), parentOf(m.Meta)}, textOf(m.Content))
	case u.AgentThoughtChunk != nil:
		m := u.AgentThoughtChunk
		c.chunk(source{transcript.Thought, string(orZero(m.MessageId)), parentOf(m.Meta)}, textOf(m.Content))
	case u.ToolCall != nil || u.ToolCallUpdate != nil:
		// A call has the same fields as its updates.
		var change sdk.ToolCallUpdate
		if json.Unmarshal(n.Update, &change) == nil {
			c.updateTool(change, orZero(change.Status.Ptr()))
			c.steer()
		}
	case u.Plan != nil:
		c.recordPlan(u.Plan.Entries)
	case u.UsageUpdate != nil:
		c.countUpdate(u.UsageUpdate)
	case u.Notice != nil:
		c.notice(strings.TrimSpace(u.Notice.Title + "\n" + orZero(u.Notice.Description)))
	}
}

func (c *conversation) chunk(from source, text string) {
	if text == "" {
		return
	}
	// Gemini CLI announces a change of mode as if the model had said it.
	if c.agent == gemini && strings.HasPrefix(text, "[MODE_UPDATE] ") {
		return
	}
	c.modelSpoke()
	isAnswer := from.kind == transcript.Text && from.parent == ""
	entry := transcript.Entry{ID: c.rows.openID, Kind: from.kind, Parent: from.parent, Text: text}
	if entry.ID == "" || from != c.rows.openSource {
		if isAnswer && from.message != "" && from.message != c.rows.openSource.message {
			c.rows.answer.Reset()
		}
		entry.ID, entry.At = c.rows.newID(), time.Now()
		c.rows.openID, c.rows.openSource = entry.ID, from
	}
	if isAnswer {
		c.rows.answer.WriteString(text)
		c.current.denied = ""
	}
	c.host.Record(entry)
}

func (c *conversation) recordPlan(steps []sdk.PlanEntry) {
	var list strings.Builder
	for _, step := range steps {
		box := "- [ ] "
		if step.Status == sdk.PlanEntryStatusCompleted {
			box = "- [x] "
		}
		list.WriteString(box + oneLine(step.Content) + "\n")
	}
	if list.Len() == 0 || list.String() == c.rows.plan {
		return
	}
	c.rows.plan, c.rows.openID = list.String(), ""
	c.host.Record(transcript.Entry{ID: c.rows.newID(), Kind: transcript.Plan, At: time.Now(), Text: c.rows.plan})
}

// recordTodos records the plan in the input of OpenCode's todowrite tool, since OpenCode sends no update for it.
func (c *conversation) recordTodos(input string) {
	var in struct {
		Todos []struct {
			Content string
			Status  sdk.PlanEntryStatus
		}
	}
	_ = json.Unmarshal([]byte(input), &in)
	var steps []sdk.PlanEntry
	for _, todo := range in.Todos {
		steps = append(steps, sdk.PlanEntry{Content: todo.Content, Status: todo.Status})
	}
	c.recordPlan(steps)
}

// parentOf returns the tool call that started the subagent whose update this is. Only Claude Code's adapter says so.
func parentOf(meta sdk.Meta) string {
	var claude struct{ ParentToolUseID string }
	_ = json.Unmarshal(meta["claudeCode"], &claude)
	return claude.ParentToolUseID
}

func textOf(block sdk.ContentBlock) string {
	switch {
	case block.Text != nil:
		return block.Text.Text
	case block.ResourceLink != nil:
		return block.ResourceLink.Uri
	}
	return ""
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func orZero[T any](p *T) T {
	if p == nil {
		var zero T
		return zero
	}
	return *p
}
