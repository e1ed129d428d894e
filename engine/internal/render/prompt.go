package render

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Text returns the visit's prompt, its command as a script for sh, its commit message, or what its revert does.
func (s Scope) Text() (string, error) {
	if s.Visit.Edited != "" {
		return s.editedText()
	}
	n := s.Loop.Node(s.Visit.Node)
	if n.Step != "" && n.Step != loop.StepVerify {
		return s.stepText(n)
	}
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

// editedText returns what a person wrote for the visit. It has no placeholders, so it is searched for the unread words themselves.
func (s Scope) editedText() (string, error) {
	data, err := s.Folder.Get(s.Visit.Edited)
	if err != nil {
		return "", err
	}
	text := string(data)
	return s.withUnread(text, func(n machine.Notice) bool {
		note := strings.TrimSpace(n.Note)
		return strings.Contains(text, note) || strings.Contains(text, fieldValue(note, margin))
	}), nil
}

func (s Scope) prompt(n *loop.Node) (string, error) {
	prompt, err := n.Text.Render(s.Value)
	if err != nil {
		return "", err
	}
	if n.Route == "" && !places(n, "dispatch") && (n.Writes != "" || n.Text == nil) {
		return s.documentPrompt(n, prompt), nil
	}
	prompt = s.withUnread(prompt, func(notice machine.Notice) bool {
		if notice.Kind == machine.NoticeAnswer {
			return places(n, "answers")
		}
		return places(n, "note") || places(n, "dispatch")
	})
	if n.Schema != nil {
		return s.schemaPrompt(n, prompt), nil
	}
	if n.Route != "" {
		return s.routePrompt(n, prompt), nil
	}
	return prompt, nil
}

// places reports whether a node's prompt has the placeholder of that name.
func places(n *loop.Node, name string) bool {
	return slices.ContainsFunc(n.Text.Refs(), func(r *loop.Ref) bool { return r.Name() == name })
}

// schemaPrompt adds to a prompt the schema of the answer, and what was wrong with the last one.
func (s Scope) schemaPrompt(n *loop.Node, prompt string) string {
	prompt = strings.TrimRight(prompt, " \n") + "\n\nEnd your answer with a ```json fence that holds one value that fits this JSON Schema:\n" + n.Schema.JSON + "\n"
	if n.Route != "" {
		prompt += fmt.Sprintf("In it, %s is one of: %s. Only that value decides what happens next.\n", n.Route, strings.Join(n.Outcomes(), ", "))
	}
	if !places(n, "fixes") && !places(n, "dispatch") && len(s.Visit.Fixes) > 0 {
		prompt += "Give the whole JSON again, with these fixes:\n- " + strings.Join(s.Visit.Fixes, "\n- ") + "\n"
	}
	return prompt
}

// routePrompt adds to a prompt the values that the agent may answer with.
func (s Scope) routePrompt(n *loop.Node, prompt string) string {
	example := `"…"`
	for _, key := range slices.Backward(strings.Split(n.Route, ".")) {
		example = fmt.Sprintf("{%q: %s}", key, example)
	}
	prompt = strings.TrimRight(prompt, " \n") + fmt.Sprintf("\n\nEnd your answer with a ```json fence that holds at least %s, where %s is one of: %s. "+
		"Only that value decides what happens next.\n", example, n.Route, strings.Join(n.Outcomes(), ", "))
	if !places(n, "fixes") && len(s.Visit.Fixes) > 0 {
		prompt += "Fixes: " + strings.Join(s.Visit.Fixes, "; ") + "\n"
	}
	return prompt
}

// documentPrompt adds to a prompt the standard message, the answers and the form of the document.
func (s Scope) documentPrompt(n *loop.Node, prompt string) string {
	var parts []string
	if n.Text != nil {
		parts = append(parts, strings.TrimRight(prompt, " \n"))
	}
	note := s.note()
	if note != "" && places(n, "note") && !s.Visit.External {
		note = "given above"
	}
	parts = append(parts, s.message(note))
	if answers := s.answers(); answers != "" && !places(n, "answers") {
		parts = append(parts, "Answers since your last turn:\n"+answers)
	}
	return strings.Join(append(parts, s.documentInstructions(n)), "\n\n") + "\n"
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
