// Package export writes a loop's graph in the languages of other drawing programs.
//
// Nodes get numbered ids, so a user's text appears only in quoted labels and no name is read as a keyword.
package export

import (
	"fmt"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/graph/layout"
)

// maxLabel is in cells. Graphviz refuses very long strings.
const maxLabel = 200

// The kinds of the two nodes that are not the loop's own, and their ids.
const (
	start loop.Kind = "start"
	park  loop.Kind = "park"
)

type node struct {
	id, label string
	kind      loop.Kind
	branches  []node // of a parallel; they share a frame
}

type edge struct {
	from, to, label string
	dashed          bool // for on_error, on_cap, human moves and branches
}

func flatten(l *loop.Loop) (nodes []node, edges []edge) {
	nodes = []node{{id: string(start), label: "start", kind: start}}
	ids := map[string]string{"": string(park)}
	for i, n := range l.Nodes {
		ids[n.ID] = fmt.Sprint("n", i+1)
	}
	nodeOf := func(n *loop.Node) node {
		return node{id: ids[n.ID], label: layout.Fit(n.ID, maxLabel) + remark(n), kind: n.Kind}
	}
	edges = []edge{{from: string(start), to: ids[l.Entry]}}
	parks := false
	for _, n := range l.Nodes {
		if n.Parent != "" || n.ID == l.Finally {
			continue
		}
		drawn := nodeOf(n)
		for _, id := range n.Branches {
			drawn.branches = append(drawn.branches, nodeOf(l.Node(id)))
			edges = append(edges, edge{ids[n.ID], ids[id], "branch", true})
		}
		nodes = append(nodes, drawn)
		for _, e := range n.Edges {
			parks = parks || e.Parks()
			dashed := e.Kind == loop.OnError || e.Kind == loop.OnCap || e.Kind == loop.OnHuman
			edges = append(edges, edge{ids[n.ID], ids[e.To], label(e), dashed})
		}
	}
	if parks {
		nodes = append(nodes, node{id: string(park), label: "park", kind: park})
	}
	if n := l.Node(l.Finally); n != nil {
		last := nodeOf(n)
		last.label += ", finally"
		nodes = append(nodes, last)
	}
	return nodes, edges
}

func label(e loop.Edge) string {
	text := e.Label
	if e.Pattern != nil {
		text += " /" + e.Pattern.Source + "/"
	}
	if e.Ask {
		text += ", ask"
	}
	return layout.Fit(text, maxLabel)
}

// remark returns what a node's label says after its id, if anything.
func remark(n *loop.Node) string {
	switch {
	case n.Failed:
		return ", failed"
	case n.Incomplete:
		return ", incomplete"
	case n.Kind == loop.Revert:
		return ", back to " + layout.Fit(n.RevertTo, maxLabel)
	case layout.Condition(n) != "":
		return ", " + layout.Fit(layout.Condition(n), maxLabel)
	}
	return ""
}
