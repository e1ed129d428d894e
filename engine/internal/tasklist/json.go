package tasklist

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// maxDepth is how deep values are read: a tag, its list, a task, its needs, one of them, and its id.
const maxDepth = 6

func jsonEntries(text string) ([]entry, error) {
	var raw json.RawMessage
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &raw)); ok {
		return nil, fmt.Errorf("line %d is not valid JSON: %w; mend it", 1+strings.Count(text[:max(syntax.Offset-1, 0)], "\n"), syntax)
	}
	if strings.Count(text, ",") > maxValues {
		return nil, fmt.Errorf("judging by its commas, it has more than the limit of %d values; split it", maxValues)
	}
	start := len(text) - len(strings.TrimLeft(text, " \t\n"))
	root, err := jsonValue(string(raw), start, 1+strings.Count(text[:start], "\n"), 0)
	if err != nil {
		return nil, err
	}
	return dataEntries(root)
}

// jsonValue reads valid JSON that begins at an offset and a line of its file.
func jsonValue(raw string, start, line, depth int) (*value, error) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, []byte(raw)); err != nil {
		return nil, err
	}
	v := &value{json: compact.String(), line: line}
	if !v.isList() && !v.isObject() {
		v.set = func(json string) edit { return edit{start, start + len(raw), json} }
		if json.Unmarshal([]byte(raw), &v.text) != nil {
			v.text = raw // It is a number or a boolean.
		}
		return v, nil
	} else if depth == maxDepth {
		return v, nil
	}
	decoder := json.NewDecoder(strings.NewReader(raw))
	_, _ = decoder.Token() // This is the opening bracket.
	end, counted, before, colon := 1, 0, "", ": "
	for decoder.More() {
		key := ""
		if v.isObject() {
			token, _ := decoder.Token() // The text is valid.
			key = fmt.Sprint(token)
		}
		keyEnd := int(decoder.InputOffset())
		var child json.RawMessage
		if err := decoder.Decode(&child); err != nil {
			return nil, err
		}
		from := int(decoder.InputOffset()) - len(child)
		if v.isObject() {
			// A new key is laid out as the last one is.
			gap := raw[end : end+strings.IndexByte(raw[end:], '"')]
			before, colon = ","+gap[strings.IndexByte(gap, ',')+1:], raw[keyEnd:from]
		}
		line, counted, end = line+strings.Count(raw[counted:from], "\n"), from, from+len(child)
		c, err := jsonValue(string(child), start+from, line, depth+1)
		if err != nil {
			return nil, err
		}
		c.key, v.children = key, append(v.children, c)
	}
	v.add = func(key, json string) edit { return edit{start + end, start + end, before + quote(key) + colon + json} }
	return v, nil
}

// quote returns a text as a JSON string.
func quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string can always be encoded.
	return strings.TrimSpace(out.String())
}
