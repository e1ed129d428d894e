package testfile

import (
	"encoding/json"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// stdout returns the output of a result: its stdout, or its json as text.
func (r *reader) stdout(result *tree.Value) string {
	v := result.Get("json")
	switch {
	case v == nil:
		return r.text(result.Get("stdout")).Value
	case result.Get("stdout") != nil:
		r.fail(v.Range, "json is the result's stdout, so it cannot have both", "remove one, or put the JSON in a fence in stdout")
	case v.Kind == tree.Scalar && !json.Valid([]byte(v.Text)):
		r.fail(v.Range, "this text is not JSON", "write a map or a list, or give the text as stdout")
	case v.Kind == tree.Scalar:
		return v.Text
	case r.encoded <= MaxSize:
		var out strings.Builder
		r.encode(&out, v)
		r.encoded += out.Len()
		if r.encoded > MaxSize {
			r.fail(v.Range, "the json values of the file go past the limit of 8 MiB here", "shorten them, or split the file")
		}
		return out.String()
	}
	return ""
}

// encode writes a value as JSON, with its keys in order and its numbers as they are written.
func (r *reader) encode(out *strings.Builder, v *tree.Value) {
	switch {
	case r.encoded+out.Len() > MaxSize:
	case v.Kind == tree.Null:
		out.WriteString("null")
	case v.Kind == tree.List:
		out.WriteByte('[')
		for i, item := range v.Items {
			out.WriteString(","[:min(i, 1)])
			r.encode(out, item)
		}
		out.WriteByte(']')
	case v.Kind == tree.Map:
		out.WriteByte('{')
		for i, p := range v.Pairs {
			out.WriteString(","[:min(i, 1)] + quote(p.Key.Text) + ":")
			r.encode(out, p.Value)
		}
		out.WriteByte('}')
	case v.Inner == v.Range && json.Valid([]byte(v.Text)): // a number or a boolean
		out.WriteString(v.Text)
	default:
		out.WriteString(quote(v.Text))
	}
}

func quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string cannot fail.
	return strings.TrimSuffix(out.String(), "\n")
}
