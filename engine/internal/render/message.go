package render

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Beside returns the path of a file in the run folder. It is built from runPath,
// which names either the folder or its run.json.
func Beside(runPath, file string) string {
	if filepath.Base(runPath) == "run.json" {
		runPath = filepath.Dir(runPath)
	}
	return filepath.Join(runPath, file)
}

// Message returns the standard message of a dispatch. The paths in it are built from runPath.
func Message(l *loop.Loop, s *machine.State, v *machine.Visit, runPath string) string {
	lines := []string{"Step: " + v.Node, "Run: " + runPath, "Document: " + Beside(runPath, v.Document), "Inputs:"}
	for _, in := range l.Inputs {
		lines = append(lines, "  "+in.Name+": "+cmp.Or(s.Inputs[in.Name], "none"))
	}
	lines = append(lines, "Note: "+cmp.Or(v.Note, "none"))
	if len(v.Fixes) == 0 {
		return strings.Join(append(lines, "Fixes: none"), "\n")
	}
	return strings.Join(slices.Concat(lines, []string{"Fixes:"}, document.Group(v.Fixes)), "\n")
}

func (s Scope) message() string {
	return Message(s.Loop, s.State, s.Visit, s.Folder.Path("run.json"))
}

// Text returns the visit's prompt, its command as a script for sh, its commit message, or what its revert does.
func (s Scope) Text() (string, error) {
	if s.Visit.Edited != "" {
		text, err := s.Folder.Get(s.Visit.Edited)
		return string(text), err
	}
	n := s.Loop.Node(s.Visit.Node)
	switch n.Kind {
	case loop.Command:
		return n.Text.Script(s.Value)
	case loop.Commit:
		return n.Text.Render(s.Value)
	case loop.Revert:
		return "put the files and the branch back to where they were when the run last entered " + n.RevertTo, nil
	case loop.Prompt:
		return s.prompt(n)
	default:
		return "", nil
	}
}

func (s Scope) prompt(n *loop.Node) (string, error) {
	if n.Route != "" {
		return s.routePrompt(n)
	}
	var parts []string
	if n.Text != nil {
		prompt, err := n.Text.Render(s.Value)
		hasPlaceholder := slices.ContainsFunc(n.Text.Refs(), func(r *loop.Ref) bool { return r.Name() == "dispatch" })
		if err != nil || n.Writes == "" || hasPlaceholder {
			return prompt, err
		}
		parts = append(parts, strings.TrimRight(prompt, " \n"))
	}
	parts = append(parts, s.message())
	if answers := s.answers(); answers != "" {
		parts = append(parts, "Answers since your last turn:\n"+answers)
	}
	return strings.Join(append(parts, s.documentInstructions(n)), "\n\n") + "\n", nil
}

// documentInstructions tells an agent what its document must look like, and how to ask a person a question.
func (s Scope) documentInstructions(n *loop.Node) string {
	var b strings.Builder
	b.WriteString("Write your result to the Document path above, even if the file is there already. Only that file is read. ")
	switch strings.ToLower(filepath.Ext(s.Visit.Document)) {
	case ".json":
		b.WriteString(`It is a JSON object with a "status" key.`)
	case ".yaml", ".yml":
		b.WriteString("It is a YAML map with a status key.")
	default:
		b.WriteString("It is Markdown that begins with frontmatter: a line ---, a line status: STATUS, and a line ---.")
	}
	fmt.Fprintf(&b, "\nThe status is one of: %s.", strings.Join(n.Outcomes(), ", "))
	if guard := s.Loop.Artifact(n.Writes).Guard; guard != nil {
		if len(guard.Requires) > 0 {
			fmt.Fprintf(&b, "\nBeside status it needs these keys: %s.", strings.Join(guard.Requires, ", "))
		}
		if len(guard.Headings) > 0 {
			fmt.Fprintf(&b, "\nIt needs these headings: %s.", strings.Join(guard.Headings, ", "))
		}
	}
	if i := slices.IndexFunc(n.Edges, func(e loop.Edge) bool { return e.Ask }); i >= 0 {
		fmt.Fprintf(&b, "\nTo ask a person, write each question to a file of its own, %s, where {n} is the next free number from 1. "+
			"Put its options on lines that begin A., B. and so on, and set the status to %s. Leave answered questions as they are.",
			s.Folder.Path(s.Loop.Questions.File), n.Edges[i].Label)
	}
	return b.String()
}
