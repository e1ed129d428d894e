package loop

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/answerschema"
	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// maxSchemaSize limits a schema as compact JSON.
const maxSchemaSize = 1 << 20

// AnswerSchema is the JSON Schema of a node's answer.
type AnswerSchema struct {
	JSON string // the schema as compact JSON, with its keys in the order of the file
	File string // the file that holds it, absolute; empty if it is written in the loop
	Span Span

	compiled *answerschema.Schema // nil if it has errors
}

// Properties returns the names of the properties that the schema has below a path of keys and list indexes.
func (s *AnswerSchema) Properties(path []string) []string {
	if s == nil || s.compiled == nil {
		return nil
	}
	return s.compiled.Properties(path)
}

// Fixes returns what is wrong with an answer, in sentences for its author. It returns none if the answer's JSON fits.
func (s *AnswerSchema) Fixes(answer string) ([]string, error) {
	if s == nil || s.compiled == nil {
		return nil, nil
	}
	found, missing := document.FindJSON(answer)
	if missing != nil {
		return []string{"the last answer could not be used: " + missing.Error()}, nil //nolint:nilerr // The fault is the answer's.
	}
	fixes, err := s.compiled.Check(found)
	for i, fault := range fixes {
		fixes[i] = "in the last answer, " + fault
	}
	return fixes, err
}

func schemaField() field {
	return field{name: "schema", shape: shapeSchema, help: "A JSON Schema for the node's answer, or a file that holds one"}
}

func (c *compiler) answerSchema(v *tree.Value) *AnswerSchema {
	if v == nil {
		return nil
	}
	s := &AnswerSchema{Span: c.span(v.Range)}
	switch text := strings.TrimSpace(v.Text); {
	case v.Kind == tree.Map:
		c.compileSchema(s, c.file, v)
	case strings.HasPrefix(text, "{") || strings.Contains(text, "\n"):
		c.fail(codeBadSchema, s.Span, "this schema is written as text, which is read as the name of a file", "remove the quotes or the | before it")
	case strings.Contains(text, "://"):
		c.fail(codeBadSchema, s.Span, "Loopdesk fetches no schema from the network", "save it beside the loop, and give the name of that file")
	case v.IsText() && text != "":
		c.schemaFile(s, v.Text)
	default:
		c.fail(codeBadSchema, s.Span, "schema must be a map of keywords, or the name of a file", "write one such as { type: object, required: [verdict] }")
	}
	return s
}

func (c *compiler) schemaFile(s *AnswerSchema, name string) {
	s.File = c.resolvePath(name)
	for _, n := range c.loop.Nodes {
		if n.Schema != nil && n.Schema.File == s.File {
			s.JSON, s.compiled = n.Schema.JSON, n.Schema.compiled
			return
		}
	}
	data, err := c.readWhole(s.File)
	if err != nil {
		c.fail(codeUnreadable, s.Span, fmt.Sprintf("cannot read the schema file %q: %s", name, errorText(err)),
			"create it, or correct the path, which starts from the loop file's folder")
		return
	}
	in, before, read := file{s.File, tree.NewSource(data)}, len(c.found), tree.YAML
	if strings.EqualFold(filepath.Ext(name), ".json") {
		read = tree.JSON
	}
	root, problems := read(in.src)
	for _, p := range problems {
		p.Suggestion = strings.ReplaceAll(p.Suggestion, "loop", "schema")
		c.reportTextProblem(in, p)
	}
	if root.Is(tree.Map) {
		c.compileSchema(s, in, root)
	} else if root != nil {
		c.fail(codeBadSchema, in.span(root.Range), "the file holds no map of keywords", `write a schema such as { "type": "object" } in it`)
	}
	// Findings are shown in the loop file, with a note at their place in the schema file.
	for _, d := range c.found[before:] {
		d.note(d.Span, "here in the schema file")
		d.Message = fmt.Sprintf("line %d of %s: %s", d.Span.Start.Line, name, d.Message)
		d.Span = s.Span
	}
}

func (c *compiler) compileSchema(s *AnswerSchema, in file, v *tree.Value) {
	s.JSON = v.JSON()
	if len(s.JSON) > maxSchemaSize {
		c.fail(codeTooLarge, in.span(v.Range), "the schema is larger than the limit of 1 MiB", "keep only what the loop reads, and put repeated parts under $defs")
		return
	}
	var mistakes []answerschema.Mistake
	s.compiled, mistakes = answerschema.Read(v)
	for _, m := range mistakes {
		c.reportUnknown(codeBadSchema, in.wordIn(m.At.Text, m.At.Inner, m.At.Range), m.Message, m.Known, m.Suggestion)
		if m.Warning {
			c.found[len(c.found)-1].Severity = Warning
		}
	}
}
