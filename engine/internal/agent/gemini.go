package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

func geminiAdapter() adapter {
	return adapter{
		launcher: launcher{
			args:      geminiArgs,
			setUp:     geminiSetUp,
			env:       func(Call) []string { return []string{"GEMINI_CLI_NO_RELAUNCH=true"} },
			resumeArg: "--resume",
			// Only a file that root owns can change that setting from outside the user's own.
			refusesIgnoredFiles: true,
		},
		reader: reader{
			readEvent:          decodeEvents(readGeminiEvent),
			unknownSessionText: "Error resuming session",
		},
	}
}

func geminiArgs(c Call) []string {
	approvalMode := "default" // Without the flag, the user's own default might allow edits.
	switch {
	case c.permissionLevel() != "read":
		approvalMode = "yolo"
	case c.Writes:
		approvalMode = "auto_edit"
	}
	return slices.Concat([]string{"--skip-trust", "--output-format", "stream-json"}, optionalFlag("--approval-mode", approvalMode), c.options.args,
		optionalFlag("--include-directories", c.RunDir), optionalFlag("--include-directories", c.copiesDir),
		optionalFlag("--model", c.Model), optionalFlag("--resume", c.Session.ID), c.Agent.Args)
}

type geminiEvent struct {
	Type, Role, Content, Status string
	Severity, Message           string
	SessionID                   string `json:"session_id"`
	Tool                        string `json:"tool_name"`
	ToolID                      string `json:"tool_id"`
	Output                      string
	Parameters                  json.RawMessage
	Error                       struct{ Type, Message string }
	Stats                       struct {
		Total  int64 `json:"total_tokens"`
		Input  int64 `json:"input_tokens"`
		Output int64 `json:"output_tokens"`
	}
}

func (e geminiEvent) toolState() transcript.State {
	switch {
	case e.Status == "success":
		return transcript.OK
	case e.Error.Type == "policy_violation":
		return transcript.Denied
	}
	return transcript.Failed
}

func readGeminiEvent(s *stream, e geminiEvent) {
	switch {
	case e.Type == "init":
		s.session = e.SessionID
	case e.Type == "message" && e.Role == "assistant": // A message of the user only echoes the prompt.
		s.modelResponded, s.midLine = true, !strings.HasSuffix(e.Content, "\n")
		s.answer.WriteString(e.Content)
		s.failure = "" // It has recovered from an earlier error.
		fmt.Fprint(s.log, e.Content)
		s.record(transcript.Entry{ID: fmt.Sprint("text-", s.textRows), Kind: transcript.Text, Text: e.Content})
	case e.Type == "tool_use":
		s.modelResponded = true
		s.answer.Reset()
		s.textRows++
		s.beginTool(transcript.Entry{ID: e.ToolID, Tool: e.Tool}, e.Parameters)
	case e.Type == "tool_result":
		s.endTool(transcript.Entry{ID: e.ToolID, State: e.toolState(), Output: cmp.Or(e.Output, e.Error.Message)})
	case e.Type == "error" && (e.Severity == "error" || strings.HasPrefix(e.Message, "Loop detected")):
		// Gemini CLI gives up after these, though its result may still say success.
		s.failure = e.Message
		s.textRows++
		s.notice("✗ ", e.Message, transcript.Failed)
	case e.Type == "error":
		s.warnings = append(s.warnings, "Gemini CLI: "+e.Message)
		s.textRows++
		s.notice("! ", e.Message, "")
	case e.Type == "result":
		// Thinking is counted only in the total.
		s.usage.InputTokens, s.usage.OutputTokens = e.Stats.Input, max(e.Stats.Output, e.Stats.Total-e.Stats.Input)
		s.turnEnded, s.tokensReported, s.usageFinal = true, true, s.usage.Tokens() > 0 || e.Status == "success"
		s.succeeded = e.Status == "success" && s.failure == ""
		if e.Status == "success" {
			return
		}
		if e.Error.Message != "" {
			s.fail(e.Error.Message)
		}
		// A session whose first call failed has an id, but cannot be resumed.
		if s.sessionBefore.ID == "" && !s.modelResponded {
			s.session = ""
		}
	}
}
