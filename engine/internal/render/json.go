package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Items renders the list of an each, whose visit is still to open.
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

// ofList returns the item, index or count of an each's visit.
func ofList(v *machine.Visit, path []string) (string, error) {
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
	return pick(v.Item.Text, path[1:], "the item "+v.Item.String())
}

func pick(text string, path []string, what string) (string, error) {
	value, err := document.Pick(text, path)
	if err != nil {
		return "", fmt.Errorf("%w in %s: %w", ErrAbsent, what, err)
	}
	return value, nil
}

// routed returns the prompt of a node with a route, which tells the agent the values allowed.
func (s Scope) routed(n *loop.Node) (string, error) {
	prompt, err := n.Text.Render(s.Value)
	example := `"…"`
	for _, key := range slices.Backward(strings.Split(n.Route, ".")) {
		example = fmt.Sprintf("{%q: %s}", key, example)
	}
	prompt = strings.TrimRight(prompt, " \n") + fmt.Sprintf("\n\nEnd your answer with a ```json fence that holds at least %s, where %s is one of: %s. "+
		"Only that value decides what happens next.\n", example, n.Route, strings.Join(n.Outcomes(), ", "))
	if placed := slices.ContainsFunc(n.Text.Refs(), func(r *loop.Ref) bool { return r.Name() == "fixes" }); !placed && len(s.Visit.Fixes) > 0 {
		prompt += "Fixes: " + strings.Join(s.Visit.Fixes, "; ") + "\n"
	}
	return prompt, err
}
