package tree

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// This file reads a value as JSON data, in which scalars have types and no key is special.

// AllEntries is like Entries, but includes the keys that begin with x-.
func (v *Value) AllEntries() []Pair {
	if v == nil || len(v.Extensions) == 0 {
		return v.Entries()
	}
	all, seen := slices.Clone(v.Pairs), map[string]bool{}
	for _, p := range v.Extensions {
		if !seen[p.Key.Text] {
			all, seen[p.Key.Text] = append(all, p), true
		}
	}
	slices.SortStableFunc(all, func(a, b Pair) int { return cmp.Compare(a.Key.Start, b.Key.Start) })
	return all
}

// Literal returns the JSON of a null, a boolean or a number, as YAML 1.2 reads them. It returns "" for any other value.
func (v *Value) Literal() string {
	switch {
	case v.Kind == Null:
		return "null"
	case v.Kind != Scalar || v.Inner != v.Range || v.TextTag:
		return ""
	case slices.Contains([]string{"true", "True", "TRUE", "false", "False", "FALSE"}, v.Text):
		return strings.ToLower(v.Text)
	case strings.HasPrefix(v.Text, "0x") || strings.HasPrefix(v.Text, "0o"):
		if n, err := strconv.ParseUint(v.Text, 0, 64); err == nil {
			return strconv.FormatUint(n, 10)
		}
	case strings.Trim(v.Text, "0123456789+-.eE") != "":
	case json.Valid([]byte(v.Text)):
		return v.Text
	default:
		if n, err := strconv.ParseFloat(v.Text, 64); err == nil {
			return strconv.FormatFloat(n, 'f', -1, 64)
		}
	}
	return ""
}

// IsText reports whether the value is a string in JSON.
func (v *Value) IsText() bool { return v.Is(Scalar) && v.Literal() == "" }

// JSON returns the value as compact JSON, with its keys in the order of the file.
func (v *Value) JSON() string {
	var b strings.Builder
	v.writeJSON(&b)
	return b.String()
}

func (v *Value) writeJSON(b *strings.Builder) {
	switch v.Kind {
	case Null, Scalar:
		if v.IsText() {
			b.WriteString(JSONString(v.Text))
		} else {
			b.WriteString(v.Literal())
		}
	case List:
		b.WriteByte('[')
		for i, item := range v.Items {
			if i > 0 {
				b.WriteByte(',')
			}
			item.writeJSON(b)
		}
		b.WriteByte(']')
	case Map:
		b.WriteByte('{')
		for i, p := range v.AllEntries() {
			if i > 0 {
				b.WriteByte(',')
			}
			b.WriteString(JSONString(p.Key.Text) + ":")
			p.Value.writeJSON(b)
		}
		b.WriteByte('}')
	}
}

// JSONString returns text as a JSON string, with <, > and & left as they are.
func JSONString(text string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // Every string can be encoded.
	return strings.TrimSuffix(b.String(), "\n")
}
