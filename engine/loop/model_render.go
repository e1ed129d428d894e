package loop

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/shell"
)

// Render returns the text with each placeholder replaced by its value. Values
// are not rendered again. A nil template gives "", and more than 16 MiB is an error.
func (t *Template) Render(value func(*Ref) (string, error)) (string, error) {
	texts, err := t.resolve(value)
	return strings.Join(texts, ""), err
}

// Script returns the script that sh reads to run the template as a cmd. Values
// reach the command byte for byte and nothing in them runs, except those of raw
// placeholders, which are pasted in as code. A NUL in a value is an error.
func (t *Template) Script(value func(*Ref) (string, error)) (string, error) {
	texts, err := t.resolve(value)
	if err != nil || t == nil {
		return "", err
	}
	var values []string
	for i, p := range t.Parts {
		if p.Ref == nil {
			continue
		}
		if strings.Contains(texts[i], "\x00") {
			return "", fmt.Errorf("{{%s}} holds a NUL byte, which no command can be given; pass the path of a file instead", p.Ref.Name())
		}
		if !p.Ref.Raw {
			values = append(values, texts[i])
		}
	}
	// Pasted code can change what surrounds the other values, so the command is parsed again.
	command, holes := t.command(texts)
	script, err := command.Script(values)
	if refusal, ok := errors.AsType[*shell.Refusal](err); ok {
		return "", fmt.Errorf("{{%s}}: %w", holes[refusal.Hole].Name(), err)
	}
	return script, err
}

// resolve returns the text of each part.
func (t *Template) resolve(value func(*Ref) (string, error)) ([]string, error) {
	if t == nil {
		return nil, nil
	}
	texts, size := make([]string, len(t.Parts)), 0
	for i, p := range t.Parts {
		texts[i] = p.Text
		if p.Ref != nil {
			var err error
			texts[i], err = value(p.Ref)
			if err != nil {
				return nil, err
			}
		}
		size += len(texts[i])
		if size > maxRendered {
			return nil, errors.New("with its values the text is larger than the limit of 16 MiB; pass a path instead, such as {{nodes.ID.stdout_path}}")
		}
	}
	return texts, nil
}

// command joins the texts of the parts, leaving a hole for each placeholder that is data.
func (t *Template) command(texts []string) (command shell.Command, holes []*Ref) {
	start := 0
	for i, p := range t.Parts {
		if p.Ref != nil && !p.Ref.Raw {
			command, holes = append(command, strings.Join(texts[start:i], "")), append(holes, p.Ref)
			start = i + 1
		}
	}
	return append(command, strings.Join(texts[start:], "")), holes
}

// UsesInput reports whether some template of the loop reads {{input}}.
// The children of a subloop get their parent's input, so their placeholders count too.
func (l *Loop) UsesInput() bool {
	return l.reads("input") || slices.ContainsFunc(l.Nodes, func(n *Node) bool { return n.Sub != nil && n.Sub.child != nil && n.Sub.child.usesInput })
}

// ReadsChanges reports whether some template of the loop reads {{changes}} or {{changes.path}}.
func (l *Loop) ReadsChanges() bool { return l.reads("changes") }

// reads reports whether the loop has a placeholder that begins with that name.
func (l *Loop) reads(name string) bool {
	templates := []*Template{l.Preamble}
	for _, o := range l.Outputs {
		templates = append(templates, o.Text)
	}
	for _, a := range l.Agents {
		templates = slices.AppendSeq(append(append(templates, a.NewArgs...), a.ResumeArgs...), maps.Values(a.Env))
	}
	named := func(r *Ref) bool { return r.Path[0] == name }
	return slices.ContainsFunc(templates, func(t *Template) bool { return slices.ContainsFunc(t.Refs(), named) }) ||
		slices.ContainsFunc(l.Nodes, func(n *Node) bool { return slices.ContainsFunc(n.refs(), named) })
}
