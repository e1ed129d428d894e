package codex

import (
	"cmp"
	"regexp"
	"strings"

	udiff "github.com/aymanbagabas/go-udiff"

	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// These are the names of Codex's two main tools, in rows and in requests.
const (
	commandTool = "shell"
	editTool    = "apply_patch"
)

// change is what an edit does to one file.
type change struct {
	Path string
	Diff string // It holds the hunks of an update, and the whole text of a file that is added or deleted.
	Kind struct {
		Type     string
		MovePath string `json:"move_path"`
	}
}

// describe returns the row of an item, and its text or output.
func describe(it item, dir string) (e transcript.Entry, body string) {
	e = transcript.Entry{ID: it.ID, Kind: transcript.Tool, State: transcript.Running}
	switch it.Type {
	case "agentMessage", "plan": // A plan item is prose. The list of steps is a notification.
		return transcript.Entry{ID: it.ID, Kind: transcript.Text}, it.Text
	case "reasoning":
		return transcript.Entry{ID: it.ID, Kind: transcript.Thought}, strings.Join(it.Summary, paragraphBreak)
	case "commandExecution":
		e.Tool, e.Input = commandTool, withoutShell(it.Command)
		e.Summary = oneLine(e.Input)
		return e, it.AggregatedOutput
	case "fileChange":
		e.Tool, e.Summary, e.Diff = editTool, summary(it.Changes, dir), diff(it.Changes, dir)
		return e, ""
	}
	e.Tool = strings.TrimPrefix(it.Server+"."+cmp.Or(it.Tool, it.Type), ".")
	e.Input = cmp.Or(it.Prompt, string(it.Arguments))
	e.Summary = oneLine(cmp.Or(it.Query, it.Path, it.AgentPath, e.Input))
	for _, part := range it.Result.Content {
		body += part.Text + "\n"
	}
	return e, body + it.Error.Message
}

// withoutShell takes off the shell that Codex wraps a command in, where the quoting leaves no doubt about the command.
func withoutShell(command string) string {
	wrapped := regexp.MustCompile(`^(?:/usr)?/bin/(?:ba|z)?sh -l?c (?:'([^']+)'|"([^"\\$` + "`" + `]+)"|([\w./-]+))$`)
	if m := wrapped.FindStringSubmatch(command); m != nil {
		return m[1] + m[2] + m[3]
	}
	return command
}

func oneLine(text string) string { return clip([]byte(strings.Join(strings.Fields(text), " "))) }

func relative(path, dir string) string { return strings.TrimPrefix(path, dir+"/") }

// paths returns every file that the changes touch.
func paths(changes []change) (all []string) {
	for _, c := range changes {
		all = append(all, c.Path)
		if c.Kind.MovePath != "" {
			all = append(all, c.Kind.MovePath)
		}
	}
	return all
}

func summary(changes []change, dir string) string {
	names := paths(changes)
	for i, path := range names {
		names[i] = relative(path, dir)
	}
	return oneLine(strings.Join(names, ", "))
}

// diff returns the changes as a unified diff with file headers.
func diff(changes []change, dir string) string {
	var all strings.Builder
	for _, c := range changes {
		from, to := "a/"+relative(c.Path, dir), "b/"+relative(cmp.Or(c.Kind.MovePath, c.Path), dir)
		switch c.Kind.Type {
		case "add":
			all.WriteString(udiff.Unified("/dev/null", to, "", c.Diff))
		case "delete":
			all.WriteString(udiff.Unified(from, "/dev/null", c.Diff, ""))
		default:
			all.WriteString("--- " + from + "\n+++ " + to + "\n" + strings.TrimSuffix(c.Diff, "\n\nMoved to: "+c.Kind.MovePath))
		}
	}
	return all.String()
}
