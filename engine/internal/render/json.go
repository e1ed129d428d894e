package render

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Items renders the list of an each node, before its visit is opened.
func (s Scope) Items(n *loop.Node) ([]string, error) {
	s.Visit = &machine.Visit{Node: n.ID, Number: 1}
	if last := s.State.Latest(n.ID); last != nil {
		s.Visit.Number += last.Number
	}
	if n.Text != nil {
		text, err := n.Text.Render(s.Value)
		if err != nil {
			return nil, err
		}
		return document.Items(text)
	}
	items := make([]string, len(n.Items))
	for i, item := range n.Items {
		text, err := item.Render(s.Value)
		if err != nil {
			return nil, err
		}
		items[i] = strings.ToValidUTF8(text, "\uFFFD")
	}
	return items, nil
}

// listValue returns the item, index or count of a visit of an each node.
func listValue(v *machine.Visit, path []string) (string, error) {
	switch {
	case path[0] == "count":
		return strconv.Itoa(v.Items), nil
	case v.Item == nil:
		return "", fmt.Errorf("%w: the list of %s is done", ErrAbsent, v.Node)
	case path[0] == "index":
		return strconv.Itoa(v.Item.Index), nil
	case len(path) == 1:
		return v.Item.Text, nil
	case v.Item.File != "" && len(path) == 2 && path[1] == "title":
		return v.Item.Task.Title, nil
	case v.Item.File != "" && len(path) == 2 && path[1] == "id":
		return v.Item.Task.ID, nil
	}
	return pickJSON(v.Item.Text, path[1:], "the item "+v.Item.String())
}

func pickJSON(text string, path []string, what string) (string, error) {
	value, err := document.Pick(text, path)
	if err != nil {
		return "", fmt.Errorf("%w in %s: %w", ErrAbsent, what, err)
	}
	return value, nil
}

// gateValue returns one of the values of a gate's latest decision or, for an empty path, all of them as a JSON object.
// A value that was not given is its default or empty, as an input is.
func (s Scope) gateValue(gate string, path []string) (string, error) {
	last, decided := s.State.Gates[gate].Last()
	if !decided {
		return "", fmt.Errorf("%w: nothing has been decided at %s", ErrAbsent, gate)
	}
	values := map[string]string{}
	for _, in := range s.Loop.Node(gate).Ask {
		values[in.Name] = cmp.Or(last.Values[in.Name], in.Default)
	}
	text, err := json.Marshal(values)
	if err != nil {
		return "", err
	}
	return pickJSON(string(text), path, "the values of "+gate)
}
