package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Pick parses text, or else its last JSON code fence, and returns the value at a path of keys and list indexes.
// A string is returned without its quotes. The error tells the author of the text what is missing.
func Pick(text string, path []string) (string, error) {
	value := json.RawMessage(strings.TrimSpace(Text([]byte(text))))
	if !json.Valid(value) {
		fenced, ok := LastJSONFence(string(value))
		if !ok {
			return "", errors.New("it is not JSON, and has no ```json fence")
		}
		if err := json.Unmarshal([]byte(fenced), &value); err != nil {
			return "", fmt.Errorf("its last ```json fence is not JSON: %w", err)
		}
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

// Items returns the elements of a JSON array, or else the lines that are not blank.
func Items(text string) ([]string, error) {
	text = Text([]byte(text))
	for i, line := range strings.Split(text, "\n") {
		if !utf8.ValidString(line) {
			return nil, fmt.Errorf("line %d is not UTF-8: %.60q; save the list as UTF-8", i+1, line)
		}
	}
	text = strings.TrimSpace(text)
	items := []string{}
	var elements []json.RawMessage
	err := json.Unmarshal([]byte(text), &elements)
	switch {
	case err == nil && elements != nil:
		for _, element := range elements {
			items = append(items, jsonText(element))
		}
	// Text that begins with [" or [{ is a broken array. Lines such as "[ ] …" or "[docs] …" are ordinary items.
	case regexp.MustCompile(`^\[\s*["{]`).MatchString(text):
		return nil, fmt.Errorf("the list begins like a JSON array, but is not valid JSON: %w", err)
	default:
		for line := range strings.Lines(text) {
			line = strings.TrimSpace(line)
			if line != "" {
				items = append(items, line)
			}
		}
	}
	return items, nil
}
