package assist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// graphModel is what a loop's graph is meant to be. It knows nothing of text.
type graphModel struct {
	json           bool
	entry, onError string
	nodes          []*modelNode
}

type modelNode struct {
	id     string
	kind   loop.Kind
	routed bool
	text   string
	edges  []modelEdge
}

type modelEdge struct {
	label, to string
	asks      bool
}

func (n *modelNode) index(label string) int {
	return slices.IndexFunc(n.edges, func(e modelEdge) bool { return e.label == label })
}

func (n *modelNode) needs(label string) bool {
	return slices.Contains([]string{"approve", "reject", "then", "else", "item", "done"}, label)
}

func (n *modelNode) mayPark(label string) bool { return n.kind != loop.Gate && label != "human" }

// textField names the field that holds the node's text, or is empty.
func (m *graphModel) textField(n *modelNode) string {
	if m.json && n.kind != loop.Gate {
		return ""
	}
	return map[loop.Kind]string{loop.Prompt: "prompt", loop.Command: "cmd", loop.Commit: "message", loop.Gate: "label"}[n.kind]
}

func (m *graphModel) inheritsOnError(n *modelNode) bool {
	return m.onError != "" && slices.Contains(n.kind.Traits().Fields, "next") && n.index("exit_non_zero") < 0 && n.index("default") < 0
}

// main returns the index of the edge that a run takes if all is well, or -1.
func (n *modelNode) main() int {
	if n.routed {
		if i := slices.IndexFunc(n.edges, func(e modelEdge) bool {
			return e.label != "human" && e.label != "on_cap" && e.to != "park" && e.to != n.id && !e.asks
		}); i >= 0 {
			return i
		}
	}
	for _, label := range []string{"ok", "approve", "then", "done", "exit_0", "default", "next"} {
		if i := n.index(label); i >= 0 {
			return i
		}
	}
	return -1
}

func (m *graphModel) add(from, id string, kind loop.Kind, next string) {
	n := &modelNode{id: id, kind: kind, routed: m.json && kind == loop.Prompt}
	switch {
	case kind == loop.Gate:
		n.edges = []modelEdge{{label: "approve", to: next}, {label: "reject", to: from}}
	case kind == loop.If:
		n.edges = []modelEdge{{label: "then", to: next}, {label: "else", to: "park"}}
	case kind == loop.Each:
		n.edges = []modelEdge{{label: "item", to: id}, {label: "done", to: next}}
	case n.routed:
		n.edges = []modelEdge{{label: "ok", to: next}}
	case kind != loop.Stop:
		n.edges = []modelEdge{{label: "next", to: next}}
	}
	n.edges = slices.DeleteFunc(n.edges, func(e modelEdge) bool { return e.to == "" || e.to == "park" && !n.mayPark(e.label) })
	m.nodes = append(m.nodes, n)
}

// remove deletes a node, and returns its successor.
func (m *graphModel) remove(gone *modelNode) (next string) {
	if i := gone.main(); i >= 0 && gone.edges[i].to != gone.id {
		next = gone.edges[i].to
	}
	m.nodes = slices.DeleteFunc(m.nodes, func(n *modelNode) bool { return n == gone })
	for _, n := range m.nodes {
		var kept []modelEdge
		for _, e := range n.edges {
			repeats := e.label == "human" && slices.Contains(n.edges, modelEdge{label: "human", to: next})
			switch isOutcome := n.routed && e.label != "human" && e.label != "on_cap"; {
			case e.to != gone.id:
			case next != "" && (next != "park" || n.mayPark(e.label)) && !repeats && (e.label != "on_cap" || next != n.id):
				e.to, e.asks = next, e.asks && next != "park"
			case !isOutcome && !n.needs(e.label):
				continue
			}
			kept = append(kept, e)
		}
		n.edges = kept
	}
	if m.entry == gone.id {
		m.entry = strings.TrimPrefix(next, "park")
	}
	return next
}

func (m *graphModel) describe() []string {
	lines := []string{"entry " + m.entry}
	for _, n := range m.nodes {
		lines = append(lines, fmt.Sprintf("%s is a %s %q", n.id, n.kind, n.text))
		for _, e := range n.edges {
			lines = append(lines, fmt.Sprint(n.id, " ", e))
		}
		if m.inheritsOnError(n) {
			lines = append(lines, fmt.Sprint(n.id, " ", modelEdge{label: "on_error", to: m.onError}))
		}
	}
	slices.Sort(lines)
	return lines
}

// describeCompiled is like describe, but for what the compiler has made of a text.
func describeCompiled(l *loop.Loop, json bool) []string {
	lines := []string{"entry " + l.Entry}
	for _, n := range l.Nodes {
		text := ""
		if n.Kind == loop.Gate && n.Label != n.ID {
			text = n.Label
		} else if n.Text != nil && n.Kind != loop.Each {
			for _, part := range n.Text.Parts {
				text += part.Text
				if part.Ref != nil {
					text += "{{" + part.Ref.Name() + "}}"
				}
			}
		}
		lines = append(lines, fmt.Sprintf("%s is a %s %q", n.ID, n.Kind, text))
		for _, e := range n.Edges {
			if e.Kind != loop.OnCap || !json {
				lines = append(lines, fmt.Sprint(n.ID, " ", modelEdge{e.Label, orPark(e.To), e.Ask}))
			}
		}
	}
	slices.Sort(lines)
	return lines
}
