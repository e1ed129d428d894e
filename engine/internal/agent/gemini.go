package agent

import (
	"fmt"
	"strings"
)

type geminiEvent struct {
	Type, Role, Content, Status string
	SessionID                   string `json:"session_id"`
	Tool                        string `json:"tool_name"`
	Parameters                  toolInput
	Error                       struct{ Message string }
	Stats                       struct {
		Input  int64 `json:"input_tokens"`
		Output int64 `json:"output_tokens"`
	}
}

func (s *stream) gemini(e geminiEvent) {
	switch {
	case e.Type == "init":
		s.session = e.SessionID
	case e.Type == "message" && e.Role == "assistant": // the user's is an echo of the prompt
		s.worked, s.midLine = true, !strings.HasSuffix(e.Content, "\n")
		s.answer.WriteString(e.Content)
		fmt.Fprint(s.log, e.Content)
	case e.Type == "tool_use":
		s.worked = true
		s.answer.Reset()
		s.tool(e.Tool, e.Parameters)
	case e.Type == "result":
		s.closed, s.finished, s.metered = true, true, true
		s.usage.InputTokens, s.usage.OutputTokens = e.Stats.Input, e.Stats.Output
		if e.Status == "success" {
			return
		}
		// A session whose first call failed has an id, but cannot be resumed.
		s.fail(e.Error.Message)
		if s.before.ID == "" && !s.worked {
			s.session = ""
		}
	}
}
