package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// record sends an entry to the call's transcript, if it has one.
func (s *stream) record(e transcript.Entry) {
	if s.transcript != nil {
		s.transcript(e)
	}
}

// recordText records a row that is only text, unless that is blank.
func (s *stream) recordText(kind transcript.Kind, parent, text string) {
	if strings.TrimSpace(text) != "" {
		s.record(transcript.Entry{Kind: kind, Parent: parent, Text: text})
	}
}

// recordUsage records what the call has spent, if that has changed.
func (s *stream) recordUsage() {
	if s.usage != s.recordedUsage && !s.hidesUsage {
		s.recordedUsage = s.usage
		usage := s.usage
		usage.CostUnknown = !s.costReported
		s.record(transcript.Entry{Kind: transcript.Usage, Usage: usage})
	}
}

// notice logs and records a word from the agent's program. Only the log has the mark.
func (s *stream) notice(mark, text string, state transcript.State) {
	s.logLine(mark + text)
	if strings.TrimSpace(text) != "" {
		s.record(transcript.Entry{Kind: transcript.Notice, State: state, Text: text})
	}
}

// toolInput holds the arguments of a tool call, under the names that the CLIs give them.
type toolInput struct {
	Command, Path, Pattern, URL, Query, Description string
	SnakePath                                       string `json:"file_path"`
	CamelPath                                       string `json:"filePath"`

	Content              string
	OldString, NewString string
	SnakeOld             string `json:"old_string"`
	SnakeNew             string `json:"new_string"`
	Todos                []struct{ Content, Description, Status string }
}

// summary returns the argument that best describes the call, in one line.
func (in toolInput) summary() string {
	return shortLine(cmp.Or(in.Command, in.SnakePath, in.CamelPath, in.Pattern, in.Path, in.URL, in.Query, in.Description))
}

// diff returns what an edit asks for. Its line numbers count from the start of the replaced text.
func (in toolInput) diff() string {
	path := cmp.Or(in.SnakePath, in.CamelPath)
	if path == "" || strings.Contains(path, "\n") {
		return ""
	}
	wholeLines := func(text string) string {
		if text == "" || strings.HasSuffix(text, "\n") {
			return text
		}
		return text + "\n"
	}
	return udiff.Unified(path, path, wholeLines(cmp.Or(in.SnakeOld, in.OldString)), wholeLines(cmp.Or(in.SnakeNew, in.NewString, in.Content)))
}

// planStep returns one line of a Markdown task list.
func planStep(text string, done bool) string {
	box := "[ ]"
	if done {
		box = "[x]"
	}
	return fmt.Sprintf("- %s %s\n", box, strings.Join(strings.Fields(text), " "))
}

// logToolCall writes one line for a tool call.
func (s *stream) logToolCall(name, summary string) { s.logLine("→ " + name + " " + summary) }

// beginTool logs and records a tool call whose arguments are a JSON object. A list of steps among them is a plan too.
func (s *stream) beginTool(e transcript.Entry, arguments json.RawMessage) {
	var in toolInput
	_ = json.Unmarshal(arguments, &in) // A tool may use these names for values of other types.
	e.Summary, e.Diff = in.summary(), in.diff()
	var indented bytes.Buffer
	_ = json.Indent(&indented, arguments, "", "  ") // It stays empty if there are no arguments.
	e.Input = indented.String()
	s.recordTool(e)
	s.logToolCall(e.Tool, e.Summary)
	var plan strings.Builder
	for _, step := range in.Todos {
		plan.WriteString(planStep(cmp.Or(step.Content, step.Description), step.Status == "completed"))
	}
	s.recordText(transcript.Plan, e.Parent, plan.String())
}

// recordTool records that a tool call has begun.
func (s *stream) recordTool(e transcript.Entry) {
	if s.runningTools == nil {
		s.runningTools = map[string]string{}
	}
	e.Kind, e.State = transcript.Tool, transcript.Running
	s.runningTools[e.ID] = e.Tool
	s.record(e)
}

// endTool records the result of a running tool call, and logs a failure or a denial.
func (s *stream) endTool(e transcript.Entry) {
	name, running := s.runningTools[e.ID]
	if !running {
		return
	}
	delete(s.runningTools, e.ID)
	s.record(e)
	if e.State == transcript.Failed || e.State == transcript.Denied {
		s.logLine(toolFailureLine(name, e))
	}
}

// toolFailureLine returns the log's line for a tool call that failed or was denied.
func toolFailureLine(name string, e transcript.Entry) string {
	return strings.TrimSuffix(fmt.Sprintf("  ✗ %s %s: %s", name, e.State, shortLine(e.Output)), ": ")
}

// contentText returns the text of a tool's result, which is a string or a list of blocks.
func contentText(content json.RawMessage) string {
	var text string
	if json.Unmarshal(content, &text) == nil {
		return text
	}
	var blocks []struct{ Type, Text string }
	_ = json.Unmarshal(content, &blocks) // Anything else has no text.
	var parts []string
	for _, block := range blocks {
		parts = append(parts, cmp.Or(block.Text, "["+block.Type+"]"))
	}
	return strings.Join(parts, "\n")
}
