package codex

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// notification has the fields of every notification that matters here.
type notification struct {
	ThreadID, TurnID, ItemID, Delta, Message string
	RequestID                                json.RawMessage
	SummaryIndex                             int
	WillRetry                                bool
	Error                                    turnError
	Item                                     item
	Plan                                     []struct{ Step, Status string }
	TokenUsage                               struct {
		Total struct{ InputTokens, OutputTokens int64 }
	}
	Turn struct {
		ID, Status string
		Error      turnError
	}
}

// subagent is a thread that the agent started.
type subagent struct {
	parent string // This is the item that started it.
	turn   string // This is its running turn, if it has one.
}

func (c *conversation) subagent(thread string) *subagent {
	c.subagents[thread] = cmp.Or(c.subagents[thread], &subagent{})
	c.out.Usage.Incomplete = true // Its tokens are not in the total of the main thread.
	return c.subagents[thread]
}

func (c *conversation) notified(e envelope) {
	var n notification
	// A field that has another type in some notification is left empty, and the others are still read.
	_ = json.Unmarshal(e.Params, &n)
	if c.round == nil {
		return
	}
	own, parent := n.ThreadID == c.out.Session.ID, ""
	if s := c.subagents[n.ThreadID]; s != nil {
		parent = s.parent
	}
	switch e.Method {
	case "turn/started", "turn/completed":
		c.turnChanged(n, e.Method == "turn/completed")
	case "thread/tokenUsage/updated":
		// A resumed thread repeats its last event, under the id of the old turn.
		if total := n.TokenUsage.Total; own && c.ownTurns[n.TurnID] {
			c.count(machine.Usage{InputTokens: total.InputTokens, OutputTokens: total.OutputTokens})
		}
	case "item/started", "item/completed":
		c.itemChanged(n.Item, parent, own, e.Method == "item/completed")
	case "item/agentMessage/delta", "item/plan/delta", "item/reasoning/summaryTextDelta", "item/commandExecution/outputDelta":
		c.extend(n.ItemID, n.Delta)
	case "item/reasoning/summaryPartAdded":
		if n.SummaryIndex > 0 {
			c.extend(n.ItemID, paragraphBreak)
		}
	case "turn/plan/updated":
		var list strings.Builder
		for _, step := range n.Plan {
			box := "- [ ] "
			if step.Status == "completed" {
				box = "- [x] "
			}
			list.WriteString(box + oneLine(step.Step) + "\n")
		}
		c.host.Record(transcript.Entry{Kind: transcript.Plan, Parent: parent, At: time.Now(), Text: list.String()})
	case "error":
		if n.WillRetry {
			c.notice(n.Error.Message)
		} else if own {
			c.round.failure = n.Error
		}
	case "warning":
		c.notice(n.Message)
	case "serverRequest/resolved":
		c.withdraw(string(n.RequestID))
	}
}

func (c *conversation) turnChanged(n notification, ended bool) {
	switch r := c.round; {
	case n.ThreadID == "" || n.Turn.ID == "":
		c.fail("the agent broke the protocol: it reported on a turn without naming it")
	case n.ThreadID != c.out.Session.ID && ended:
		c.subagent(n.ThreadID).turn = ""
	case n.ThreadID != c.out.Session.ID:
		c.subagent(n.ThreadID).turn = n.Turn.ID
	case !ended:
		r.id, c.ownTurns[n.Turn.ID] = cmp.Or(r.id, n.Turn.ID), true
	case n.Turn.ID == r.id:
		r.status = cmp.Or(n.Turn.Status, "failed")
		if n.Turn.Error.Message != "" {
			r.failure = n.Turn.Error
		}
		if r.status == "completed" {
			c.hear("")
			c.out.Metered = true
		}
		c.withdrawAll()
	}
}
