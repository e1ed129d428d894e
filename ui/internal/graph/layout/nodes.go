package layout

import (
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Node is where a node or a fold stands.
type Node struct {
	ID      string
	Members []*loop.Node // several for a fold
	X, Y    int          // its glyph; a space and its name follow
	Width   int          // of glyph and name
	Bottom  int          // the last row of its ways out
	Exits   []Exit       // from the top; the last is the main path's, if that goes on
}

// Exit is a row of labels that leads to another node or fold.
type Exit struct {
	From, To string // of its first edge; they may be inside folds
	Label    string // of its first edge
	Labels   string
	Y        int
}

// Index returns the place in Nodes of the node, or of the fold that holds it; -1 if there is none.
func (g *Layout) Index(id string) int {
	if i, ok := g.index[id]; ok {
		return i
	}
	return -1
}

// NodeAt returns the node that row y shows or leaves.
func (g *Layout) NodeAt(y int) (Node, bool) {
	if y < 0 || y >= len(g.rows) || g.rows[y].owner == nil {
		return Node{}, false
	}
	return g.Nodes[g.rows[y].owner.rank], true
}

func (g *Layout) listNodes(ranked []*vertex) {
	g.index = make(map[string]int, len(ranked))
	for i, v := range ranked {
		g.Nodes = append(g.Nodes, g.locate(v))
		for _, n := range v.members {
			g.index[n.ID] = i
		}
	}
	for y, r := range g.rows {
		if len(r.labels) == 0 || r.link.to == nil || r.link.to == r.owner {
			continue
		}
		var words []string
		for _, l := range r.labels {
			words = append(words, l.text)
		}
		n, first := &g.Nodes[r.owner.rank], r.labels[0].edges[0]
		n.Exits = append(n.Exits, Exit{From: first.From, To: first.To, Label: first.Label, Labels: strings.Join(words, separator), Y: y})
	}
}

func (g *Layout) locate(v *vertex) Node {
	n := Node{ID: v.node.ID, Members: v.members, X: g.stemX(&g.rows[v.y]), Y: v.y, Width: v.width(), Bottom: v.y}
	for n.Bottom+1 < len(g.rows) && g.rows[n.Bottom+1].owner == v {
		n.Bottom++
	}
	return n
}
