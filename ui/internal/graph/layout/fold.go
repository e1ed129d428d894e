package layout

import (
	"fmt"

	"github.com/rivo/uniseg"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// maxMemberRoom limits the cells that a fold reserves for the name of the member at which a run is.
const maxMemberRoom = 12

// drawnEdge is an edge as it is drawn. An edge out of a fold represents all edges of its members that look the
// same.
type drawnEdge struct {
	loop.Edge
	represents []Edge
}

// makeVertices makes a vertex for each node or folded instance. A fold has the id of its first member.
func makeVertices(l *loop.Loop, folded func(*loop.Instance) bool) (all []*vertex, byID map[string]*vertex) {
	byID = make(map[string]*vertex, len(l.Nodes))
	folds := map[*loop.Instance]*vertex{}
	instances := map[string]*loop.Instance{} // of the parallels
	for _, n := range l.Nodes {
		if n.Kind == loop.Parallel {
			instances[n.ID] = n.Instance
		}
	}
	for _, n := range l.Nodes {
		in := n.Instance
		if n.Parent != "" && instances[n.Parent] != in {
			in = nil // A branch is folded only with its parallel.
		}
		if n.ID == l.Finally {
			in = nil
		}
		v := folds[in]
		if v == nil {
			v = &vertex{node: n}
			all = append(all, v)
			if in != nil && folded(in) {
				folds[in] = v
			}
		}
		v.members, byID[n.ID] = append(v.members, n), v
	}
	return all, byID
}

// attachBranches lists the branches of the vertex's parallel nodes under it.
func (v *vertex) attachBranches(byID map[string]*vertex) {
	for _, n := range v.members {
		for _, id := range n.Branches {
			if b := byID[id]; b != nil && b != v {
				b.parallel, v.branches = v, append(v.branches, b)
			}
		}
	}
}

func (v *vertex) folded() bool { return len(v.members) > 1 }

// drawnEdges returns the edges that leave the vertex, each aimed at the vertex that holds its target.
func (v *vertex) drawnEdges(byID map[string]*vertex) []drawnEdge {
	type look struct {
		text, to string
		ask      bool
	}
	var ways []drawnEdge
	seen := map[look]int{}
	for _, n := range v.members {
		for _, e := range n.Edges {
			edge := Edge{From: n.ID, Label: e.Label, To: e.To}
			if to := byID[e.To]; to == v && v.folded() {
				continue
			} else if to != nil {
				e.To = to.node.ID
			}
			if v.folded() {
				like := look{labelText(e), e.To, e.Ask}
				if i, ok := seen[like]; ok {
					ways[i].represents = append(ways[i].represents, edge)
					continue
				}
				seen[like] = len(ways)
			}
			ways = append(ways, drawnEdge{e, []Edge{edge}})
		}
	}
	return ways
}

func (v *vertex) name() string {
	if v.folded() {
		return fmt.Sprintf("%s +%d", Fit(v.node.ID, maxName), len(v.members)-1)
	}
	return Fit(v.node.ID, maxName)
}

func (v *vertex) memberRoom() int {
	room := 0
	if v.folded() {
		for _, n := range v.members {
			room = max(room, uniseg.StringWidth(n.ID)+1)
		}
	}
	return min(room, maxMemberRoom)
}
