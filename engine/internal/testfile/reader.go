package testfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// maxFaults bounds the diagnostics of a file, since an alias repeats its faults.
const maxFaults = 100

// reader takes typed values out of a tree, and collects what does not fit.
type reader struct {
	path    string
	src     *tree.Source
	faults  []loop.Diagnostic
	results int // so far, with each question as one more
	encoded int // bytes of JSON so far
}

func (r *reader) span(at tree.Range) loop.Span {
	s := loop.Span{File: r.path}
	s.Start.Line, s.Start.Col = r.src.Position(at.Start)
	s.End.Line, s.End.Col = r.src.Position(at.End)
	return s
}

func (r *reader) fail(at tree.Range, message, cure string) {
	d := loop.Diagnostic{Severity: loop.Error, Code: Code, Span: r.span(at), Message: message, Suggestion: cure}
	same := func(o loop.Diagnostic) bool { return o.Span == d.Span && o.Message == message }
	if len(r.faults) < maxFaults && !slices.ContainsFunc(r.faults, same) {
		r.faults = append(r.faults, d)
	}
}

func (r *reader) entries(v *tree.Value, what string) []tree.Pair {
	if v != nil && v.Kind != tree.Map {
		r.fail(v.Range, what+" is not a map", "write it as KEY: VALUE entries")
	}
	return v.Entries()
}

// object checks that a value is a map with none but those keys.
func (r *reader) object(v *tree.Value, what string, keys ...string) {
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
		r.fail(v.Range, "a text is needed here", "write one, in quotes if it begins with { or [")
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

func (r *reader) whole(v *tree.Value, most int) int {
	n, err := strconv.Atoi(v.String())
	if v != nil && (err != nil || n < 0 || n > most) {
		r.fail(v.Range, "this is not a whole number in range", fmt.Sprintf("write one from 0 to %d", most))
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
