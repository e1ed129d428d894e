package graph

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/ui/internal/graph/layout"
)

// maxEnd is the cells for a node's id in the note.
const maxEnd = 20

// travel is the user's walk along edges. Any other change of the selection ends it.
type travel struct {
	trail        []string // the nodes that the walk has left
	chosen       layout.Exit
	place, count int // of the chosen edge among those out or in; count is zero if none is chosen
	inward       bool
}

func (t travel) words() string {
	if t.inward {
		return fmt.Sprintf("In %d/%d: %s from %s", t.place+1, t.count, t.chosen.Labels, layout.Fit(t.chosen.From, maxEnd))
	}
	return fmt.Sprintf("Out %d/%d: %s → %s", t.place+1, t.count, t.chosen.Labels, layout.Fit(t.chosen.To, maxEnd))
}

// node returns the selected node, or the fold that holds it.
func (p *Pane) node() (layout.Node, bool) {
	if i := p.grid.Index(p.selected); i >= 0 {
		return p.grid.Nodes[i], true
	}
	return layout.Node{}, false
}

func (p *Pane) edgesOut() []layout.Exit {
	n, _ := p.node()
	return n.Exits
}

// edgesIn returns the edges into the selected node: those from above, the nearest first, then those from below.
func (p *Pane) edgesIn() []layout.Exit {
	var above, below []layout.Exit
	here := p.grid.Index(p.selected)
	for i, n := range p.grid.Nodes {
		for _, e := range n.Exits {
			switch {
			case p.grid.Index(e.To) != here:
			case i < here:
				above = append(above, e)
			default:
				below = append(below, e)
			}
		}
	}
	slices.Reverse(above)
	return append(above, below...)
}

func (p *Pane) cannotLeave() string { return p.lacks(p.edgesOut(), "no edge leads on from this node") }

func (p *Pane) cannotReturn() string { return p.lacks(p.edgesIn(), "no edge leads to this node") }

func (p *Pane) lacks(edges []layout.Exit, why string) string {
	switch {
	case p.Selected() == "":
		return "no node is selected"
	case len(edges) == 0:
		return why
	}
	return ""
}

func (p *Pane) choose(edges []layout.Exit, inward bool) {
	t, place := &p.travel, 0
	if t.count > 0 && t.inward == inward {
		place = (t.place + 1) % len(edges)
	}
	t.chosen, t.place, t.count, t.inward = edges[place], place, len(edges), inward
	p.followed = p.selected
}

// onPath returns the edge that the shown path takes last, or else the one at the index.
func (p *Pane) onPath(edges []layout.Exit, otherwise int) layout.Exit {
	at := p.grid.Index
	for _, s := range slices.Backward(p.path.steps) {
		i := slices.IndexFunc(edges, func(e layout.Exit) bool { return at(e.From) == at(s.From) && at(e.To) == at(s.To) })
		if i >= 0 && p.showsPath() {
			return edges[i]
		}
	}
	return edges[otherwise]
}

// forward takes the chosen edge, or else the way to a fault, or else the main path.
func (p *Pane) forward() {
	t, edges := p.travel, p.edgesOut()
	edge := p.onPath(edges, len(edges)-1)
	if t.count > 0 && !t.inward {
		edge = t.chosen
	}
	t.trail = append(t.trail, p.selected)
	p.pick(edge.To)
	p.travel.trail = t.trail
}

// back goes against the chosen edge, or else the way by which the walk came, or else the path's or the nearest.
func (p *Pane) back() {
	switch t, last := p.travel, len(p.travel.trail)-1; {
	case t.count > 0 && t.inward:
		p.pick(t.chosen.From)
	case last >= 0 && p.grid.Index(t.trail[last]) >= 0:
		p.pick(t.trail[last])
		p.travel.trail = t.trail[:last]
	default:
		p.pick(p.onPath(p.edgesIn(), 0).From)
	}
}
