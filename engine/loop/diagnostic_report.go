package loop

import (
	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// file is a text that spans point into.
type file struct {
	path string
	src  *tree.Source
}

func (f file) span(r tree.Range) Span {
	s := Span{File: f.path}
	s.Start.Line, s.Start.Col = f.src.Position(r.Start)
	s.End.Line, s.End.Col = f.src.Position(r.End)
	return s
}

func (c *compiler) fail(code string, at Span, message, suggestion string) *Diagnostic {
	d := &Diagnostic{Severity: Error, Code: code, Span: at, Message: message, Suggestion: suggestion}
	if c.instance != nil {
		d.note(c.instance.Span, "in this instance")
	}
	c.found = append(c.found, d)
	return d
}

func (c *compiler) warn(code string, at Span, message, suggestion string) *Diagnostic {
	d := c.fail(code, at, message, suggestion)
	d.Severity = Warning
	return d
}

func (d *Diagnostic) note(at Span, message string) { d.Notes = append(d.Notes, Note{at, message}) }

func (d *Diagnostic) fix(title string, at Span, text string) {
	d.Fixes = append(d.Fixes, Fix{Title: title, Edits: []Edit{{Span: at, Text: text}}})
}

// reportTextProblem turns a problem found by the YAML or JSON reader into a diagnostic.
func (c *compiler) reportTextProblem(in file, p tree.Problem) {
	code := [...]string{
		tree.Syntax: codeSyntax, tree.Encoding: codeEncoding, tree.ColonInValue: codeColonInValue,
		tree.DuplicateKey: codeDuplicateKey, tree.SecondDocument: codeSecondDocument, tree.TooLarge: codeTooLarge, tree.Tag: codeTag,
	}[p.Fault]
	d := c.fail(code, in.span(p.Range), p.Message, p.Advice())
	if p.Fault == tree.DuplicateKey && c.isJSON() {
		d.Severity = Warning
		d.Message += "; only the last one counts"
	}
	if p.Fix != "" {
		d.fix(p.Fix, d.Span, p.Replacement)
	}
	if p.First != nil {
		d.note(in.span(*p.First), "the first is here")
	}
}

// word is a name and its place in a file. It may be part of a longer value.
type word struct {
	text  string
	span  Span
	exact bool // the span holds just this text, so a fix may replace it
}

func (c *compiler) word(v *tree.Value) word { return c.wordIn(v.Text, v.Inner, v.Range) }

// wordIn finds text within a range. If it is not there literally, for example because of escapes, the word gets
// the span of whole.
func (f file) wordIn(text string, within, whole tree.Range) word {
	if at, ok := f.src.Find(text, within); ok && text != "" {
		return word{text, f.span(at), true}
	}
	return word{text, f.span(whole), false}
}
