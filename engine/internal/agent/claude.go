package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/transcript"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func claudeAdapter() adapter {
	return adapter{
		launcher: launcher{
			args:          claudeArgs,
			setUp:         claudeSetUp,
			env:           func(Call) []string { return []string{"CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1"} },
			preparePrompt: claudePrompt,
			declared:      &declaredArgsRules{asksForText: claudeAsksForText, flags: claudeDeclaredFlags},
			costLimitFlag: "--max-budget-usd",
			resumeArg:     "--resume",
		},
		reader: reader{
			readEvent:          decodeEvents(readClaudeEvent),
			unknownSessionText: "No conversation found with session",
			reportsCost:        true,
			reportsOnInterrupt: true,
		},
	}
}

func claudeArgs(c Call) []string {
	permissions := map[string][]string{
		"read": {"--allowedTools", "Edit(/" + c.RunDir + "/**)"},
		"edit": {"--permission-mode", "acceptEdits", "--allowedTools", "Bash"},
		"full": {"--dangerously-skip-permissions"},
	}[c.permissionLevel()]
	if narrow := claudeNarrowPermissions(c); narrow != nil {
		permissions = narrow
	}
	return slices.Concat([]string{"-p", "--output-format", "stream-json", "--verbose"}, permissions, c.options.args,
		optionalFlag("--add-dir", c.RunDir), optionalFlag("--model", c.Model), optionalFlag("--resume", c.Session.ID), c.Agent.Args)
}

// claudePrompt keeps a prompt such as "/clear the cache" from being taken for one of Claude Code's
// built-in commands, which never reach the model. A /command that the user defined still runs.
func claudePrompt(c Call) string {
	builtIn := strings.Fields("/clear /compact /config /context /cost /doctor /exit /help /login /logout /model /new /quit /reset /resume /status /usage")
	if strings.HasPrefix(c.Prompt, "/") && slices.Contains(builtIn, strings.Fields(c.Prompt)[0]) {
		return "\n" + c.Prompt
	}
	return c.Prompt
}

func claudeDeclaredFlags(c Call) [][]string {
	return [][]string{{"--output-format", "stream-json"}, {"--verbose"}, optionalFlag("--model", c.Model)}
}

func claudeAsksForText(args []*loop.Template) bool {
	is := func(t *loop.Template, text string) bool {
		return t != nil && len(t.Parts) == 1 && t.Parts[0].Text == text
	}
	for i := 1; i < len(args); i++ {
		if is(args[i-1], "--output-format") && is(args[i], "text") {
			return true
		}
	}
	return false
}

type claudeEvent struct {
	Type, Subtype string
	SessionID     string `json:"session_id"`
	Attempt       int
	Error         string
	Message       struct {
		ID, Model string
		Usage     claudeTokens
		Content   []claudeBlock
	}
	Parent     string             `json:"parent_tool_use_id"`
	ToolID     string             `json:"tool_use_id"`
	Edit       claudeEdit         `json:"tool_use_result"`
	ResultMeta []claudeResultMeta `json:"tool_result_meta"`
	Limit      struct {
		Status   string
		ResetsAt int64
	} `json:"rate_limit_info"`

	Structured json.RawMessage `json:"structured_output"`
	Result     string
	Errors     []string
	IsError    bool `json:"is_error"`
	Denials    []struct {
		Tool string `json:"tool_name"`
	} `json:"permission_denials"`
	Usage           claudeTokens
	TotalCost       *float64 `json:"total_cost_usd"`
	ModelUsage      claudeModels
	SinceLastResult claudeModels `json:"model_usage_since_last_result"`
}

func readClaudeEvent(s *stream, e claudeEvent) {
	switch {
	case e.Type == "system" && e.Subtype == "init":
		s.session, s.turnEnded, s.succeeded, s.usageFinal = e.SessionID, false, false, false
	case e.Type == "system" && e.Subtype == "api_retry":
		s.notice("↻ ", fmt.Sprintf("retry %d: %s", e.Attempt, e.Error), "")
	case e.Type == "system" && e.Subtype == "permission_denied":
		s.deniedIDs = append(s.deniedIDs, e.ToolID)
	case e.Type == "user":
		readClaudeToolResults(s, e)
	case e.Type == "rate_limit_event":
		s.limited, s.resetAt = e.Limit.Status == "rejected", (time.Time{})
		if s.limited && e.Limit.ResetsAt > 0 {
			s.resetAt = time.Unix(e.Limit.ResetsAt, 0)
		}
	case e.Type == "assistant" && e.Message.Model != "<synthetic>":
		s.modelResponded, s.usageFinal = true, false
		countClaudeMessage(s, e.Message.ID, e.Message.Usage)
		for _, block := range e.Message.Content {
			s.logLine(block.Text)
			s.recordText(transcript.Thought, e.Parent, block.Thinking)
			s.recordText(transcript.Text, e.Parent, block.Text)
			if block.Type == "tool_use" {
				s.beginTool(transcript.Entry{ID: block.ID, Parent: e.Parent, Tool: block.Name}, block.Input)
			}
		}
	case e.Type == "result":
		readClaudeResult(s, e)
	}
}

func readClaudeResult(s *stream, e claudeEvent) {
	s.setAnswer(e.Result)
	if e.Structured != nil && string(e.Structured) != "null" {
		s.setAnswer(string(e.Structured))
	}
	s.turnEnded, s.succeeded = true, true
	// An answer that keeps missing its schema is no failure of the call, since Loopdesk asks again by itself.
	if e.IsError && e.Subtype != "error_max_structured_output_retries" {
		s.fail(cmp.Or(e.Result, strings.Join(e.Errors, "\n"), e.Subtype))
	} else {
		s.session = cmp.Or(s.session, e.SessionID) // There is no init event with --output-format json.
	}
	for _, d := range e.Denials {
		s.deniedTools = append(s.deniedTools, d.Tool)
	}
	s.atCostLimit = e.Subtype == "error_max_budget_usd"
	countClaudeResult(s, e)
}
