// Package export writes a loop's graph in the languages of other drawing programs.
//
// Nodes get numbered ids, so a user's text only ever stands in a quoted label and no name is read as a keyword.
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
}

type edge struct {
	from, to, label string
	dashed          bool // for mishaps and human moves
}

func flatten(l *loop.Loop) (nodes []node, edges []edge) {
	nodes = []node{{string(start), "start", start}}
	ids := map[string]string{"": string(park)}
	for i, n := range l.Nodes {
		ids[n.ID] = fmt.Sprint("n", i+1)
		nodes = append(nodes, node{ids[n.ID], layout.Fit(n.ID, maxLabel), n.Kind})
	}
	edges = []edge{{from: string(start), to: ids[l.Entry]}}
	parks := false
	for _, n := range l.Nodes {
		for _, e := range n.Edges {
			parks = parks || e.Parks()
			dashed := e.Kind == loop.OnError || e.Kind == loop.OnCap || e.Kind == loop.OnHuman
			edges = append(edges, edge{ids[n.ID], ids[e.To], label(e), dashed})
		}
	}
	if parks {
		nodes = append(nodes, node{string(park), "park", park})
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
