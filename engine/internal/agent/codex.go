package agent

import "github.com/loopdesk/loopdesk/engine/internal/machine"

type codexEvent struct {
	Type, Message string
	ThreadID      string `json:"thread_id"`
	Error         struct{ Message string }
	Item          struct {
		Type, Text, Command, Tool, Query string
		Changes                          []struct{ Path, Kind string }
	}
	Usage struct {
		Input  int64 `json:"input_tokens"`
		Output int64 `json:"output_tokens"`
	}
}

func (s *stream) codex(e codexEvent) {
	switch item := e.Item; {
	case e.Type == "thread.started":
		s.session = e.ThreadID
	case e.Type == "error": // not fatal by itself
		s.say("↻ " + e.Message)
	case e.Type == "turn.failed":
		s.fail(e.Error.Message)
	case e.Type == "turn.completed":
		s.closed, s.finished, s.metered = true, true, true
		s.total = machine.Usage{InputTokens: e.Usage.Input, OutputTokens: e.Usage.Output}
		// The usage is the thread's running total.
		s.usage = s.total
		if s.session == s.before.ID && s.total.InputTokens >= s.before.Total.InputTokens {
			s.usage.InputTokens -= s.before.Total.InputTokens
			s.usage.OutputTokens -= min(s.before.Total.OutputTokens, s.usage.OutputTokens)
		}
	case e.Type == "item.completed" && item.Type == "agent_message":
		s.worked = true
		s.reply(item.Text)
		s.say(item.Text)
	case e.Type == "item.completed":
		for _, change := range item.Changes {
			s.tool(change.Kind, toolInput{Path: change.Path})
		}
	case e.Type == "item.started" && item.Type != "file_change":
		s.worked = true
		s.tool(item.Type, toolInput{Command: item.Command, Query: item.Query, Description: item.Tool})
	}
}
