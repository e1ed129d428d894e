package agent

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

func codexAdapter() adapter {
	return adapter{
		launcher: launcher{args: codexArgs, setUp: codexSetUp, preparePrompt: codexPrompt, resumeArg: "resume"},
		reader: reader{
			readEvent:          decodeEvents(readCodexEvent),
			readStderr:         readCodexStderr,
			unknownSessionText: "no rollout found for thread",
			// Codex starts a new session when it cannot parse the id that it is given.
			newIDMeansLostSession: true,
		},
	}
}

// codexWorksInRunDir reports whether the run folder is Codex's workspace for this call.
// Codex has no read-only mode with an exception, so this is how a read-only node writes its document.
func codexWorksInRunDir(c Call) bool { return c.permissionLevel() == "read" && c.Writes }

func codexArgs(c Call) []string {
	sandbox := map[string][]string{
		"read": {"--sandbox", "read-only"},
		"edit": {"--sandbox", "workspace-write", "--add-dir", c.RunDir},
		"full": {"--dangerously-bypass-approvals-and-sandbox"},
	}[c.permissionLevel()]
	dir := c.Spec.Dir // Without --cd, a resumed thread stays in the folder of its last turn.
	if codexWorksInRunDir(c) {
		dir, sandbox = c.RunDir, []string{"--sandbox", "workspace-write",
			"-c", "sandbox_workspace_write.exclude_slash_tmp=true", "-c", "sandbox_workspace_write.exclude_tmpdir_env_var=true"}
	}
	return slices.Concat([]string{"exec", "--json", "--skip-git-repo-check", "-c", `approval_policy="never"`}, optionalFlag("--cd", dir), sandbox,
		optionalFlag("--model", c.Model), c.options.args, c.Agent.Args, optionalFlag("resume", c.Session.ID), []string{"-"})
}

func codexPrompt(c Call) string {
	if codexWorksInRunDir(c) {
		return "The project is in " + c.Spec.Dir + ", which you can read but not change.\n\n" + c.Prompt
	}
	return c.Prompt
}

// readCodexStderr notices a write that the sandbox denied, which no event reports.
func readCodexStderr(s *stream, line []byte) {
	if _, reason, found := bytes.Cut(line, []byte("error=patch rejected: writing")); found {
		s.deniedTools = append(s.deniedTools, "apply_patch")
		id := fmt.Sprint("denied-", len(s.deniedTools))
		s.recordTool(transcript.Entry{ID: id, Tool: "apply_patch"})
		s.endTool(transcript.Entry{ID: id, State: transcript.Denied, Output: "patch rejected: writing" + string(reason)})
	}
}

type codexEvent struct {
	Type, Message string
	ThreadID      string `json:"thread_id"`
	Error         struct{ Message string }
	Item          codexItem
	Usage         struct {
		Input  int64 `json:"input_tokens"`
		Output int64 `json:"output_tokens"`
	}
}

func readCodexEvent(s *stream, e codexEvent) {
	switch item := e.Item; {
	case e.Type == "thread.started":
		s.session = e.ThreadID
	case e.Type == "error": // Codex may still recover from this.
		s.notice("↻ ", e.Message, "")
	case e.Type == "turn.failed":
		s.fail(e.Error.Message)
	case e.Type == "turn.completed":
		s.turnEnded, s.succeeded, s.tokensReported, s.usageFinal = true, true, true, true
		s.total = machine.Usage{InputTokens: e.Usage.Input, OutputTokens: e.Usage.Output}
		// Codex reports the total of the whole thread, so earlier calls are subtracted.
		s.usage.InputTokens, s.usage.OutputTokens = e.Usage.Input, e.Usage.Output
		if s.session == s.sessionBefore.ID && s.total.InputTokens >= s.sessionBefore.Total.InputTokens {
			s.usage.InputTokens -= s.sessionBefore.Total.InputTokens
			s.usage.OutputTokens -= min(s.sessionBefore.Total.OutputTokens, s.usage.OutputTokens)
		}
	case e.Type == "item.completed" && item.Type == "agent_message":
		s.modelResponded = true
		s.setAnswer(item.Text)
		s.logLine(item.Text)
		s.recordText(transcript.Text, "", item.Text)
	case e.Type == "item.completed":
		s.modelResponded = s.modelResponded || item.Type != "error"
		// A subagent has a thread of its own, whose tokens are not in the stream.
		s.usage.Incomplete = s.usage.Incomplete || item.Type == "collab_tool_call"
		endCodexItem(s, item)
	case e.Type == "item.started" && item.Type != "file_change":
		s.modelResponded = true
		beginCodexItem(s, item)
		s.logToolCall(item.Type, item.summary())
	case e.Type == "item.updated":
		s.recordText(transcript.Plan, "", item.plan())
	}
}
