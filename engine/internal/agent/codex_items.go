package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// codexItem is a message, a tool call or a plan in the stream of codex exec.
type codexItem struct {
	ID, Type, Status, Text, Message string
	Command, Tool, Query, Prompt    string
	Output                          string `json:"aggregated_output"`
	Arguments                       json.RawMessage
	Result                          struct{ Content json.RawMessage }
	Error                           struct{ Message string }
	Changes                         []struct{ Path, Kind string }
	Items                           []struct {
		Text      string
		Completed bool
	}
}

func (item codexItem) summary() string { return shortLine(cmp.Or(item.Command, item.Query, item.Tool)) }

func (item codexItem) plan() string {
	var plan strings.Builder
	for _, step := range item.Items {
		plan.WriteString(planStep(step.Text, step.Completed))
	}
	return plan.String()
}

func (item codexItem) state() transcript.State {
	switch item.Status {
	case "failed":
		return transcript.Failed
	case "declined":
		return transcript.Denied
	case "in_progress":
		return transcript.Stopped
	}
	return transcript.OK
}

func beginCodexItem(s *stream, item codexItem) {
	if item.Type == "todo_list" {
		s.recordText(transcript.Plan, "", item.plan())
		return
	}
	s.recordTool(transcript.Entry{ID: item.ID, Tool: item.Type, Summary: item.summary(), Input: cmp.Or(item.Command, string(item.Arguments), item.Query, item.Prompt)})
}

func endCodexItem(s *stream, item codexItem) {
	switch item.Type {
	case "todo_list": // It repeats the last update.
	case "reasoning":
		s.recordText(transcript.Thought, "", item.Text)
	case "error":
		s.recordText(transcript.Notice, "", item.Message)
	case "file_change": // The stream names the files, but has no diff.
		for i, change := range item.Changes {
			id := fmt.Sprint(item.ID, "/", i)
			s.recordTool(transcript.Entry{ID: id, Tool: change.Kind, Summary: shortLine(change.Path), Input: change.Path})
			s.logToolCall(change.Kind, shortLine(change.Path))
			s.endTool(transcript.Entry{ID: id, State: item.state()})
		}
	default:
		if _, begun := s.runningTools[item.ID]; !begun {
			beginCodexItem(s, item)
		}
		s.endTool(transcript.Entry{ID: item.ID, State: item.state(), Summary: item.summary(), Output: cmp.Or(item.Output, item.Error.Message, contentText(item.Result.Content))})
	}
}
