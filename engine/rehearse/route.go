package rehearse

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// withOutcome returns stdout with the outcome added to its JSON at the node's route.
func withOutcome(n *loop.Node, stdout, outcome string) (string, error) {
	route := n.Route
	if has, err := document.Pick(stdout, strings.Split(route, ".")); err == nil && has != outcome {
		return "", fmt.Errorf("the outcome is %s, but the output has %q for %s; leave one of them out", outcome, excerpt(has), route)
	} else if err == nil {
		return stdout, nil
	}
	whole, _ := document.Pick(stdout, nil) // Prose has no JSON to keep.
	value, ok := setOutcome(n, whole, outcome)
	switch {
	case !ok:
		return "", fmt.Errorf("the output's JSON has no object to hold %s; write the outcome into it", route)
	case strings.TrimSpace(stdout) == "" || json.Valid([]byte(stdout)):
		return string(value), nil
	}
	return stdout + "\n\n```json\n" + string(value) + "\n```\n", nil
}

// setOutcome returns a JSON object with the outcome at the node's route. That is the outcome as a string, unless the
// schema wants it as a boolean, as a number or in another letter case.
func setOutcome(n *loop.Node, object, outcome string) (json.RawMessage, bool) {
	quoted := func(text string) json.RawMessage {
		value, _ := json.Marshal(text) // A string cannot fail.
		return value
	}
	path := strings.Split(n.Route, ".")
	for _, value := range []json.RawMessage{quoted(outcome), json.RawMessage(outcome), quoted(strings.ToUpper(outcome)), quoted(strings.ToLower(outcome))} {
		if answer, ok := setAtPath(json.RawMessage(object), path, value); ok && fits(n, string(answer)) {
			return answer, true
		}
	}
	return setAtPath(json.RawMessage(object), path, quoted(outcome))
}

// setAtPath returns the JSON object in with a value set at a path of keys. An empty in counts as an empty object.
func setAtPath(in json.RawMessage, path []string, value json.RawMessage) (json.RawMessage, bool) {
	if len(path) == 0 {
		return value, true
	}
	object := map[string]json.RawMessage{}
	if len(in) > 0 && string(in) != "null" && json.Unmarshal(in, &object) != nil {
		return nil, false
	}
	inner, ok := setAtPath(object[path[0]], path[1:], value)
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
