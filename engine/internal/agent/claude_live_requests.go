package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// claudeRequest is a control request from Claude Code.
type claudeRequest struct {
	Subtype string
	Tool    string `json:"tool_name"`
	Input   json.RawMessage
}

// claudeRequestInput holds the arguments of the tools that are shown to a person in a form of their own.
type claudeRequestInput struct {
	Command   string
	Path      string `json:"file_path"`
	Notebook  string `json:"notebook_path"`
	Content   string
	Old       string `json:"old_string"`
	New       string `json:"new_string"`
	All       bool   `json:"replace_all"`
	Questions []struct {
		Question string
		Options  []struct{ Label string }
	}
}

// answer responds to a control request, unless it is withdrawn first.
func (p *claudeProtocol) answer(ctx context.Context, id string, r claudeRequest) {
	var in claudeRequestInput
	var fields object
	if r.Subtype != "can_use_tool" || r.Tool == "" || json.Unmarshal(r.Input, &fields) != nil || fields == nil {
		why := fmt.Sprintf("Loopdesk does not know the request %.80q, and refused it", r.Subtype)
		p.host.Record(transcript.Entry{Kind: transcript.Notice, State: transcript.Failed, Text: why})
		p.input.refuse(id, why)
		return
	}
	_ = json.Unmarshal(r.Input, &in) // Another tool may use these names for values of other types.
	var reply live.Reply
	if r.Tool == "AskUserQuestion" {
		fields["answers"], reply = p.askQuestions(ctx, r.Tool, in)
	} else {
		reply = p.host.Ask(ctx, claudePermission(r, in))
	}
	switch {
	case ctx.Err() != nil || reply.Withdrawn:
	case !reply.Allow:
		p.input.respond(id, object{"behavior": "deny", "message": cmp.Or(reply.Text, "The user did not allow this.")})
	case r.Tool == "AskUserQuestion":
		p.input.respond(id, object{"behavior": "allow", "updatedInput": fields})
	default:
		p.input.respond(id, object{"behavior": "allow", "updatedInput": r.Input})
	}
}

// askQuestions puts the questions one by one, until one gets no answer. The reply allows the tool if any got one.
func (p *claudeProtocol) askQuestions(ctx context.Context, tool string, in claudeRequestInput) (answers map[string]string, reply live.Reply) {
	answers = map[string]string{}
	for _, q := range in.Questions {
		request := live.Request{Action: live.Question, Tool: tool, Text: q.Question}
		for _, option := range q.Options {
			request.Options = append(request.Options, option.Label)
		}
		reply = p.host.Ask(ctx, request)
		if reply.Withdrawn {
			return nil, reply
		} else if !reply.Allow {
			if reply.Text != "" && len(answers) > 0 {
				answers[q.Question] = reply.Text
			}
			break
		}
		answers[q.Question] = reply.Text
	}
	reply.Allow = len(answers) > 0
	return answers, reply
}

// claudePermission describes the use of a tool.
func claudePermission(r claudeRequest, in claudeRequestInput) live.Request {
	request := live.Request{Action: live.Other, Tool: r.Tool, Text: string(r.Input)}
	switch path := cmp.Or(in.Path, in.Notebook); r.Tool {
	case "Bash":
		request.Action, request.Text = live.Execute, cmp.Or(in.Command, request.Text)
	case "Read", "Glob", "Grep":
		request.Action = live.ReadFiles
	case "Write", "Edit":
		request.Action, request.Paths = live.EditFiles, []string{in.Path}
		request.Text, request.Diff = in.Path, claudeProposedDiff(r.Tool, in)
	case "MultiEdit", "NotebookEdit":
		request.Action, request.Paths = live.EditFiles, []string{path}
	}
	return request
}

// claudeProposedDiff returns what a Write or an Edit would change. An edit of a file that cannot be read shows only its two texts.
func claudeProposedDiff(tool string, in claudeRequestInput) string {
	const maxFileBytes = 4 << 20
	var before string
	if info, err := os.Stat(in.Path); err == nil && info.Mode().IsRegular() && info.Size() <= maxFileBytes {
		data, _ := os.ReadFile(in.Path)
		before = string(data)
	}
	var after string
	switch {
	case tool == "Write":
		after = in.Content
	case in.Old == "" || !strings.Contains(before, in.Old):
		before, after = in.Old, in.New
	case in.All:
		after = strings.ReplaceAll(before, in.Old, in.New)
	default:
		after = strings.Replace(before, in.Old, in.New, 1)
	}
	return udiff.Unified(in.Path, in.Path, before, after)
}
