package codex

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

func (c *conversation) initialize(ctx context.Context) {
	// Codex ends a thread's commands only for a client that asks for the experimental methods.
	params := object{"clientInfo": object{"name": "loopdesk", "version": "1"}, "capabilities": object{"experimentalApi": true}}
	c.call("initialize", params, func(_ json.RawMessage, err error) {
		if err != nil {
			c.fail(err.Error())
			return
		}
		c.send(object{"method": "initialized"})
		c.openThread(ctx)
	})
}

func (c *conversation) openThread(ctx context.Context) {
	method, params, old := "thread/start", threadSettings(c.turn), c.turn.Session.ID
	if old != "" {
		method, params["threadId"], params["excludeTurns"] = "thread/resume", old, true
	}
	c.call(method, params, func(result json.RawMessage, err error) {
		var opened struct{ Thread struct{ ID string } }
		switch {
		case err != nil:
			c.out.SessionLost = old != "" && isUnknownThread(err.Error())
			c.fail(err.Error())
		case json.Unmarshal(result, &opened) != nil || opened.Thread.ID == "":
			c.fail("the agent named no thread in its answer to " + method)
		case ctx.Err() != nil:
			c.fail(stoppedText)
		default:
			c.out.Session.ID = opened.Thread.ID
			c.host.Session(opened.Thread.ID)
			c.startRound([]object{textInput(prompt(c.turn))}, "")
		}
	})
}

func isUnknownThread(failure string) bool {
	return strings.Contains(failure, "no rollout found") || strings.Contains(failure, "invalid thread id") || strings.Contains(failure, "invalid session id")
}

// worksInRunDir reports whether the run folder is Codex's workspace.
// Codex has no read-only mode with an exception, so this is how a read-only node writes its document.
func worksInRunDir(t live.Turn) bool { return t.Level == live.Read && t.Writes }

func prompt(t live.Turn) string {
	if worksInRunDir(t) {
		return "The project is in " + t.Dir + ", which you can read but not change.\n\n" + t.Prompt
	}
	return t.Prompt
}

// threadSettings returns what a thread may do. A resumed thread keeps any setting that is not given again.
func threadSettings(t live.Turn) object {
	config := object{}
	roots, sandbox, approvals := []string{t.Dir}, "read-only", "never"
	switch {
	case worksInRunDir(t):
		roots, sandbox = []string{t.RunDir}, "workspace-write"
		config["sandbox_workspace_write.exclude_slash_tmp"] = true
		config["sandbox_workspace_write.exclude_tmpdir_env_var"] = true
	case t.Level == live.Full:
		sandbox = "danger-full-access"
	case t.Level == live.Edit, t.Level == live.Ask:
		sandbox = "workspace-write"
		if t.RunDir != "" {
			roots = append(roots, t.RunDir)
		}
	}
	if t.Level == live.Ask {
		approvals = "untrusted"
	}
	if t.CanAsk { // Without this, Codex puts questions only in its plan mode, which forbids edits.
		config["features.default_mode_request_user_input"] = true
	}
	settings := object{"sandbox": sandbox, "approvalPolicy": approvals, "approvalsReviewer": "user", "config": config}
	if roots[0] != "" {
		settings["cwd"], settings["runtimeWorkspaceRoots"] = roots[0], roots
	}
	if t.Model != "" {
		settings["model"] = t.Model
	}
	return settings
}

// count takes the running total of the thread, and subtracts what earlier calls reported.
func (c *conversation) count(total machine.Usage) {
	before, used := c.turn.Session, total
	if before.ID == c.out.Session.ID && total.InputTokens >= before.Total.InputTokens {
		used.InputTokens -= before.Total.InputTokens
		used.OutputTokens -= min(before.Total.OutputTokens, used.OutputTokens)
	}
	c.out.Session.Total, c.out.Metered = total, true
	c.out.Usage.InputTokens, c.out.Usage.OutputTokens = used.InputTokens, used.OutputTokens
	c.host.Spent(c.out.Usage)
}
