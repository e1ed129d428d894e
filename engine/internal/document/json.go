package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// FindJSON returns text if it is JSON, or else its last JSON code fence. The error tells the author of the text what is missing.
func FindJSON(text string) (json.RawMessage, error) {
	value := json.RawMessage(strings.TrimSpace(Normalize([]byte(text))))
	if json.Valid(value) {
		return value, nil
	}
	fenced, ok := LastJSONFence(string(value))
	if !ok && bytes.IndexByte(value, 0) >= 0 {
		return nil, errors.New("it " + holdsNUL)
	} else if !ok {
		return nil, errors.New("it is not JSON, and has no ```json fence")
	}
	if err := json.Unmarshal([]byte(fenced), &value); err != nil {
		return nil, fmt.Errorf("its last ```json fence is not JSON: %w", err)
	}
	return value, nil
}

// Pick returns the value at a path of keys and list indexes in the JSON that FindJSON finds.
// A string is returned without its quotes. The error tells the author of the text what is missing.
func Pick(text string, path []string) (string, error) {
	value, err := FindJSON(text)
	if err != nil {
		return "", err
	}
	for i, key := range path {
		value = jsonChild(value, key)
		if value == nil || string(value) == "null" {
			return "", fmt.Errorf("its JSON has no %s", strings.Join(path[:i+1], "."))
		}
	}
	return jsonText(value), nil
}

func jsonChild(value json.RawMessage, key string) json.RawMessage {
	var object map[string]json.RawMessage
	var list []json.RawMessage
	if json.Unmarshal(value, &object) == nil {
		return object[key]
	}
	if i, err := strconv.Atoi(key); err == nil && json.Unmarshal(value, &list) == nil && 0 <= i && i < len(list) {
		return list[i]
	}
	return nil
}

// jsonText returns a string without its quotes, and any other value as compact JSON.
func jsonText(value json.RawMessage) string {
	var text string
	var compact bytes.Buffer
	if json.Unmarshal(value, &text) == nil || json.Compact(&compact, value) != nil {
		return text
	}
	return compact.String()
}
