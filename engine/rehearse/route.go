package rehearse

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/document"
)

// withOutcome returns stdout with the outcome added to its JSON at the path route.
func withOutcome(stdout, route, outcome string) (string, error) {
	path := strings.Split(route, ".")
	if has, err := document.Pick(stdout, path); err == nil && has != outcome {
		return "", fmt.Errorf("the outcome is %s, but the output has %q for %s; leave one of them out", outcome, excerpt(has), route)
	} else if err == nil {
		return stdout, nil
	}
	whole, _ := document.Pick(stdout, nil) // Prose has no JSON to keep.
	value, ok := setAtPath(json.RawMessage(whole), path, outcome)
	switch {
	case !ok:
		return "", fmt.Errorf("the output's JSON has no object to hold %s; write the outcome into it", route)
	case strings.TrimSpace(stdout) == "" || json.Valid([]byte(stdout)):
		return string(value), nil
	}
	return stdout + "\n\n```json\n" + string(value) + "\n```\n", nil
}

// setAtPath returns the JSON object in with text set at a path of keys. An empty in counts as an empty object.
func setAtPath(in json.RawMessage, path []string, text string) (json.RawMessage, bool) {
	if len(path) == 0 {
		value, err := json.Marshal(text)
		return value, err == nil
	}
	object := map[string]json.RawMessage{}
	if len(in) > 0 && string(in) != "null" && json.Unmarshal(in, &object) != nil {
		return nil, false
	}
	inner, ok := setAtPath(object[path[0]], path[1:], text)
	if !ok {
		return nil, false
	}
	object[path[0]] = inner
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(object)
	return bytes.TrimSpace(out.Bytes()), err == nil
}
