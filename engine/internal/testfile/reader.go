package testfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// maxDiagnostics limits the diagnostics of a file, because every use of an alias repeats its errors.
const maxDiagnostics = 100

// reader reads typed values from a tree, and collects a diagnostic for each invalid one.
type reader struct {
	path        string
	src         *tree.Source
	diagnostics []loop.Diagnostic
	results     int // results read so far; each question counts as one too
	encoded     int // bytes of JSON so far
}

func (r *reader) span(at tree.Range) loop.Span {
	s := loop.Span{File: r.path}
	s.Start.Line, s.Start.Col = r.src.Position(at.Start)
	s.End.Line, s.End.Col = r.src.Position(at.End)
	return s
}

func (r *reader) fail(at tree.Range, message, suggestion string) {
	r.add(loop.Diagnostic{Span: r.span(at), Message: message, Suggestion: suggestion})
}

// reportTextProblem turns a problem found by the YAML reader into a diagnostic.
func (r *reader) reportTextProblem(p tree.Problem) {
	d := loop.Diagnostic{Span: r.span(p.Range), Message: p.Message, Suggestion: p.Advice()}
	if p.Fix != "" {
		d.Fixes = []loop.Fix{{Title: p.Fix, Edits: []loop.Edit{{Span: d.Span, Text: p.Replacement}}}}
	}
	r.add(d)
}

func (r *reader) add(d loop.Diagnostic) {
	d.Severity, d.Code = loop.Error, Code
	same := func(o loop.Diagnostic) bool { return o.Span == d.Span && o.Message == d.Message }
	if len(r.diagnostics) < maxDiagnostics && !slices.ContainsFunc(r.diagnostics, same) {
		r.diagnostics = append(r.diagnostics, d)
	}
}

func (r *reader) entries(v *tree.Value, what string) []tree.Pair {
	if v != nil && v.Kind != tree.Map {
		r.fail(v.Range, what+" is not a map", "write it as KEY: VALUE entries")
	}
	return v.Entries()
}

// checkKeys checks that a value is a map that has only the given keys.
func (r *reader) checkKeys(v *tree.Value, what string, keys ...string) {
	for _, p := range r.entries(v, what) {
		if !slices.Contains(keys, p.Key.Text) {
			r.fail(p.Key.Range, fmt.Sprintf("%s has no key %q", what, p.Key.Text), "use one of "+strings.Join(keys, ", "))
		}
	}
}

func (r *reader) text(v *tree.Value) Text {
	if v == nil {
		return Text{}
	}
	if v.Kind != tree.Scalar {
		r.fail(v.Range, "this must be a single value", "write one, in quotes if it begins with { or [")
	}
	return Text{v.Text, r.span(v.Range)}
}

func (r *reader) texts(v *tree.Value) []Text {
	if v == nil {
		return nil
	}
	texts := []Text{}
	for _, item := range v.Elements() {
		texts = append(texts, r.text(item))
	}
	return texts
}

func (r *reader) strings(v *tree.Value) []string {
	r.texts(v)
	return v.Strings()
}

func (r *reader) values(v *tree.Value, what string) map[string]string {
	values := map[string]string{}
	for _, p := range r.entries(v, what) {
		values[p.Key.Text] = r.text(p.Value).Value
	}
	return values
}

func (r *reader) wholeNumber(v *tree.Value, limit int) int {
	n, err := strconv.Atoi(v.String())
	if v != nil && (err != nil || n < 0 || n > limit) {
		r.fail(v.Range, "this is not a whole number in range", fmt.Sprintf("write one from 0 to %d", limit))
	}
	return n
}

func (r *reader) dollars(v *tree.Value) float64 {
	n, err := strconv.ParseFloat(v.String(), 64)
	if valid := err == nil && n >= 0 && n <= maxSpend; v != nil && !valid {
		r.fail(v.Range, "this is not an amount of dollars", "write a number such as 0.25")
	}
	return n
}
