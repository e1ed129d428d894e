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

// Pick reads text, or else its last JSON fence, as JSON, and returns the value at a path of keys and
// places in lists. A string loses its quotes. The error says what is missing, in words for whoever wrote the text.
func Pick(text string, path []string) (string, error) {
	value := json.RawMessage(strings.TrimSpace(Text([]byte(text))))
	if !json.Valid(value) {
		fenced, ok := LastFence(string(value))
		if !ok {
			return "", errors.New("it is not JSON, and has no ```json fence")
		}
		if err := json.Unmarshal([]byte(fenced), &value); err != nil {
			return "", fmt.Errorf("its last ```json fence is not JSON: %w", err)
		}
	}
	for i, key := range path {
		value = child(value, key)
		if value == nil || string(value) == "null" {
			return "", fmt.Errorf("its JSON has no %s", strings.Join(path[:i+1], "."))
		}
	}
	return plain(value), nil
}

func child(value json.RawMessage, key string) json.RawMessage {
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

func plain(value json.RawMessage) string {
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
			items = append(items, plain(element))
		}
	// A line may begin "[ ] …" or "[docs] …", but not as a broken array does.
	case regexp.MustCompile(`^\[\s*["{]`).MatchString(text):
		return nil, fmt.Errorf("they begin like a JSON array, and are none: %w", err)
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
