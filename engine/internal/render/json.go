package render

import (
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
