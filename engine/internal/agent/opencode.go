package agent

import (
	"cmp"
	"net/http"
	"strings"
)

type opencodeEvent struct {
	Type, SessionID string
	Error           struct {
		Name string
		Data struct {
			Message    string
			StatusCode int
		}
	}
	Part struct {
		Text, Tool, Reason string
		State              struct {
			Error string
			Input toolInput
		}
		Cost   float64
		Tokens struct {
			Input, Output, Reasoning int64
			Cache                    struct{ Read, Write int64 }
		}
	}
}

func (s *stream) opencode(e opencodeEvent) {
	s.session = cmp.Or(e.SessionID, s.session)
	switch part := e.Part; e.Type {
	case "step_start":
		s.closed, s.finished, s.worked = false, false, true
		s.answer.Reset()
	case "text":
		s.answer.WriteString(part.Text)
		s.say(part.Text)
	case "tool_use":
		s.tool(part.Tool, part.State.Input)
		if strings.Contains(part.State.Error, "rejected permission") || strings.Contains(part.State.Error, "prevents you from using") {
			s.denied = append(s.denied, part.Tool)
		}
	case "step_finish":
		s.metered, s.priced = true, true
		s.usage.InputTokens += part.Tokens.Input + part.Tokens.Cache.Read + part.Tokens.Cache.Write
		s.usage.OutputTokens += part.Tokens.Output + part.Tokens.Reasoning
		s.usage.CostUSD += part.Cost
		s.closed, s.finished = part.Reason == "stop", part.Reason == "stop"
	case "error":
		s.fail(cmp.Or(e.Error.Data.Message, e.Error.Name))
		s.limited = e.Error.Data.StatusCode == http.StatusTooManyRequests || e.Error.Data.StatusCode == 529
	}
}
