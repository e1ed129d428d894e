package graph

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rivo/uniseg"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/graph/layout"
)

// path is the steps that lead to a diagnostic's problem.
type path struct {
	steps   []loop.Step
	nodes   []string         // in the order of their visits
	numbers map[string][]int // each node's places in nodes, from 1
	edges   map[Edge]bool
}

// SetPath shows the steps that lead to a problem instead of the run. If they are new, it scrolls to their end.
// Nil shows no path.
func (p *Pane) SetPath(steps []loop.Step) {
	if slices.Equal(steps, p.path.steps) {
		return
	}
	p.path = (path{})
	if len(steps) == 0 {
		return
	}
	w := path{steps: steps, nodes: []string{steps[0].From}, numbers: map[string][]int{}, edges: map[Edge]bool{}}
	for _, s := range steps {
		w.edges[Edge{From: s.From, Label: s.Edge, To: s.To}] = true
		if s.To != "" {
			w.nodes = append(w.nodes, s.To)
		}
	}
	for i, id := range w.nodes {
		w.numbers[id] = append(w.numbers[id], i+1)
	}
	p.path, p.followed = w, w.end()
}

// showsPath is false on a stale graph, since the path is of another text.
func (p *Pane) showsPath() bool { return len(p.path.steps) > 0 && !p.stale }

func (w path) end() string { return w.nodes[len(w.nodes)-1] }

// statusOf numbers a node's visits on the path, and marks the last as failed.
func (w path) statusOf(members []*loop.Node) NodeStatus {
	var numbers []int
	for _, m := range members {
		numbers = append(numbers, w.numbers[m.ID]...)
	}
	if len(numbers) == 0 {
		return NodeStatus{}
	}
	first, last := slices.Min(numbers), slices.Max(numbers)
	status := NodeStatus{Detail: fmt.Sprintf("#%d", first)}
	switch {
	case len(numbers) == 2:
		status.Detail += fmt.Sprintf(" #%d", last)
	case len(numbers) > 2:
		status.Detail += fmt.Sprintf("…#%d", last)
	}
	if last == len(w.nodes) {
		status.State = Failed
		if len(members) > 1 {
			status.Detail += " " + w.end()
		}
	}
	return status
}

func (w path) taken(e Edge) bool { return w.edges[e] }

// text describes the path, leaving out as much of its start as is needed to fit the width.
func (w path) text(width int) string {
	if len(w.steps) == 0 {
		return ""
	}
	const title, cut = "✗ Path: ", "… → "
	text := layout.Fit(cmp.Or(w.steps[len(w.steps)-1].To, "park"), maxFooterID)
	for _, s := range slices.Backward(w.steps) {
		longer := layout.Fit(s.From, maxFooterID) + " → " + text
		if uniseg.StringWidth(title+cut+longer) > width {
			return title + cut + text
		}
		text = longer
	}
	return title + text
}
