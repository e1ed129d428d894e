package agent

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// claudeBlock is one part of a message.
type claudeBlock struct {
	Type, Text, Thinking, ID, Name string
	Input, Content                 json.RawMessage
	ToolID                         string `json:"tool_use_id"`
	IsError                        bool   `json:"is_error"`
}

// claudeResultMeta says whether a tool call was allowed.
type claudeResultMeta struct {
	ID         string
	Permission struct{ Decision string } `json:"permission_decision"`
}

// claudeEdit is what a tool has changed in a file.
type claudeEdit struct {
	FilePath        string
	StructuredPatch []struct {
		OldStart, OldLines, NewStart, NewLines int
		Lines                                  []string
	}
}

func (e claudeEdit) diff() string {
	if len(e.StructuredPatch) == 0 || strings.Contains(e.FilePath, "\n") {
		return ""
	}
	var diff strings.Builder
	fmt.Fprintf(&diff, "--- %s\n+++ %[1]s\n", e.FilePath)
	for _, h := range e.StructuredPatch {
		fmt.Fprintf(&diff, "@@ -%d,%d +%d,%d @@\n%s\n", h.OldStart, h.OldLines, h.NewStart, h.NewLines, strings.Join(h.Lines, "\n"))
	}
	return diff.String()
}

func readClaudeToolResults(s *stream, e claudeEvent) {
	for _, block := range e.Message.Content {
		if block.Type != "tool_result" {
			continue
		}
		result := transcript.Entry{ID: block.ToolID, State: transcript.Failed, Output: contentText(block.Content), Diff: e.Edit.diff()}
		rejected := func(m claudeResultMeta) bool { return m.ID == block.ToolID && m.Permission.Decision == "reject" }
		switch {
		case !block.IsError:
			result.State = transcript.OK
		case slices.Contains(s.deniedIDs, block.ToolID) || slices.ContainsFunc(e.ResultMeta, rejected):
			result.State = transcript.Denied
		case strings.HasPrefix(result.Output, "The user doesn't want to proceed"): // This is the result after an interrupt.
			result.State = transcript.Stopped
		}
		s.endTool(result)
	}
}
