package render

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/condition"
	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Holds evaluates a condition of the node that is about to be visited.
func (s Scope) Holds(n *loop.Node, e *loop.Expression) (bool, error) {
	s.Visit = machine.NextVisit(s.State, n)
	at := e.Span
	holds, err := e.Holds(func(ref *loop.Ref, t condition.Type) (condition.Value, error) {
		value, err := s.typedValue(ref, t)
		switch {
		case err == nil, errors.Is(err, ErrAbsent) && ref.Optional:
			return value, nil
		case errors.Is(err, ErrAbsent):
			err = fmt.Errorf("%s %w; write (%s ?? VALUE) if it may be missing", ref.Name(), err, ref.Name())
		default:
			err = fmt.Errorf("%s: %w", ref.Name(), err)
		}
		at = ref.Span
		return value, err
	})
	if err != nil {
		return false, fmt.Errorf("%s:%d:%d: %w", at.File, at.Start.Line, at.Start.Col, err)
	}
	return holds, nil
}

// typedValue returns the value of a name in a condition.
func (s Scope) typedValue(ref *loop.Ref, t condition.Type) (condition.Value, error) {
	text, err := s.lookup(ref)
	if err != nil {
		return condition.Value{}, err
	}
	value := condition.Value{Data: text, Text: text}
	switch t {
	case condition.Number:
		value.Data, err = strconv.Atoi(text)
	case condition.JSON:
		value.Data, err = s.jsonValue(*ref, text)
	case condition.Text:
	}
	return value, err
}

// jsonValue decodes the text of a JSON placeholder. That gives a string without its quotes,
// so the value around it has to say whether 8 is a number or a string.
func (s Scope) jsonValue(ref loop.Ref, text string) (any, error) {
	if !json.Valid([]byte(text)) {
		return text, nil
	}
	const rootLength = 3 // nodes.ID.json or nodes.ID.item
	if last := len(ref.Path) - 1; last >= rootLength {
		key := ref.Path[last]
		ref.Path = ref.Path[:last]
		parent, err := s.lookup(&ref)
		child := childOf(decodeJSON(parent), key)
		if child == nil && last == rootLength && ref.Path[2] == "item" && (key == "title" || key == "id") {
			return text, err // It is a part of a task that is not JSON, or that lacks the key.
		}
		return child, err
	}
	if s.Loop.Node(ref.Path[1]).Kind == loop.Gate {
		return decodeJSON(text), nil
	}
	answer, err := s.node([]string{ref.Path[1], "stdout"})
	if !json.Valid([]byte(answer)) {
		answer, _ = document.LastJSONFence(answer)
	}
	if strings.HasPrefix(strings.TrimSpace(answer), `"`) {
		return text, err
	}
	return decodeJSON(text), err
}

func childOf(parent any, key string) any {
	switch parent := parent.(type) {
	case map[string]any:
		return parent[key]
	case []any:
		if i, err := strconv.Atoi(key); err == nil && 0 <= i && i < len(parent) {
			return parent[i]
		}
	}
	return nil
}

// decodeJSON decodes valid JSON. Whole numbers become ints, so that they stay exact and % takes them.
func decodeJSON(text string) any {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var value any
	_ = decoder.Decode(&value) // The text is valid.
	return withNumbers(value)
}

func withNumbers(value any) any {
	switch value := value.(type) {
	case json.Number:
		if whole, err := strconv.Atoi(value.String()); err == nil {
			return whole
		}
		number, _ := value.Float64() // One that is too large becomes infinite.
		return number
	case map[string]any:
		for key, child := range value {
			value[key] = withNumbers(child)
		}
	case []any:
		for i, child := range value {
			value[i] = withNumbers(child)
		}
	}
	return value
}
