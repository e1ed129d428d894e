package layout

import (
	"fmt"

	"github.com/rivo/uniseg"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// maxMemberRoom bounds the cells that a fold keeps free to name the member at which a run is.
const maxMemberRoom = 12

// way is an edge as it is drawn. Out of a fold it stands for all that look the same.
type way struct {
	loop.Edge
	stands []Edge
}

// gather makes a vertex of each node or folded instance. A fold goes by the id of its first member.
func gather(l *loop.Loop, folded func(*loop.Instance) bool) (all []*vertex, byID map[string]*vertex) {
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

// hang puts the branches of the vertex's parallels under it.
func (v *vertex) hang(byID map[string]*vertex) {
	for _, n := range v.members {
		for _, id := range n.Branches {
			if b := byID[id]; b != v {
				b.holder, v.branches = v, append(v.branches, b)
			}
		}
	}
}

func (v *vertex) folded() bool { return len(v.members) > 1 }

// ways returns the edges that leave the vertex, each aimed at the vertex that holds its target.
func (v *vertex) ways(byID map[string]*vertex) []way {
	type look struct {
		text, to string
		ask      bool
	}
	var ways []way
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
					ways[i].stands = append(ways[i].stands, edge)
					continue
				}
				seen[like] = len(ways)
			}
			ways = append(ways, way{e, []Edge{edge}})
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
