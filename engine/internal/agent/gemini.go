package agent

import (
	"fmt"
	"slices"
	"strings"
)

func geminiAdapter() adapter {
	return adapter{
		launcher: launcher{
			args:      geminiArgs,
			env:       func(Call) []string { return []string{"GEMINI_CLI_NO_RELAUNCH=true"} },
			resumeArg: "--resume",
		},
		reader: reader{
			readEvent:          decodeEvents(readGeminiEvent),
			unknownSessionText: "Error resuming session",
		},
	}
}

func geminiArgs(c Call) []string {
	var approvalMode string
	switch {
	case c.permissionLevel() != "read":
		approvalMode = "yolo"
	case c.Writes:
		approvalMode = "auto_edit"
	}
	return slices.Concat([]string{"--skip-trust", "--output-format", "stream-json"}, optionalFlag("--approval-mode", approvalMode),
		optionalFlag("--include-directories", c.RunDir), optionalFlag("--model", c.Model), optionalFlag("--resume", c.Session.ID), c.Agent.Args)
}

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

func readGeminiEvent(s *stream, e geminiEvent) {
	switch {
	case e.Type == "init":
		s.session = e.SessionID
	case e.Type == "message" && e.Role == "assistant": // A message of the user only echoes the prompt.
		s.modelResponded, s.midLine = true, !strings.HasSuffix(e.Content, "\n")
		s.answer.WriteString(e.Content)
		fmt.Fprint(s.log, e.Content)
	case e.Type == "tool_use":
		s.modelResponded = true
		s.answer.Reset()
		s.logToolCall(e.Tool, e.Parameters)
	case e.Type == "result":
		s.turnEnded, s.succeeded, s.tokensReported = true, true, true
		s.usage.InputTokens, s.usage.OutputTokens = e.Stats.Input, e.Stats.Output
		if e.Status == "success" {
			return
		}
		s.fail(e.Error.Message)
		// A session whose first call failed has an id, but cannot be resumed.
		if s.sessionBefore.ID == "" && !s.modelResponded {
			s.session = ""
		}
	}
}
