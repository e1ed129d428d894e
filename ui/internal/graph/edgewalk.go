package graph

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/ui/internal/graph/layout"
)

// maxFooterID is the most cells that a node's id takes in the footer.
const maxFooterID = 20

// edgeWalk is the state of the user's navigation along edges. Any other change of the selection resets it.
type edgeWalk struct {
	trail        []string // the nodes that the walk has left
	chosen       layout.Exit
	place, count int // of the chosen edge among those out or in; count is zero if none is chosen
	inward       bool
}

func (t edgeWalk) text() string {
	if t.inward {
		return fmt.Sprintf("In %d/%d: %s from %s", t.place+1, t.count, t.chosen.Labels, layout.Fit(t.chosen.From, maxFooterID))
	}
	return fmt.Sprintf("Out %d/%d: %s → %s", t.place+1, t.count, t.chosen.Labels, layout.Fit(t.chosen.To, maxFooterID))
}

// selectedNode returns the selected node, or the fold that holds it.
func (p *Pane) selectedNode() (layout.Node, bool) {
	if i := p.grid.Index(p.selected); i >= 0 {
		return p.grid.Nodes[i], true
	}
	return layout.Node{}, false
}

func (p *Pane) edgesOut() []layout.Exit {
	n, _ := p.selectedNode()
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

func (p *Pane) cannotLeave() string {
	return p.whyNoEdge(p.edgesOut(), "no edge leads on from this node")
}

func (p *Pane) cannotReturn() string { return p.whyNoEdge(p.edgesIn(), "no edge leads to this node") }

func (p *Pane) whyNoEdge(edges []layout.Exit, why string) string {
	switch {
	case p.Selected() == "":
		return "no node is selected"
	case len(edges) == 0:
		return why
	}
	return ""
}

func (p *Pane) cycleEdge(edges []layout.Exit, inward bool) {
	t, place := &p.edgeWalk, 0
	if t.count > 0 && t.inward == inward {
		place = (t.place + 1) % len(edges)
	}
	t.chosen, t.place, t.count, t.inward = edges[place], place, len(edges), inward
	p.followed = p.selected
}

// preferredEdge returns the last of the edges that the shown path takes, or else edges[otherwise].
func (p *Pane) preferredEdge(edges []layout.Exit, otherwise int) layout.Exit {
	at := p.grid.Index
	for _, s := range slices.Backward(p.path.steps) {
		i := slices.IndexFunc(edges, func(e layout.Exit) bool { return at(e.From) == at(s.From) && at(e.To) == at(s.To) })
		if i >= 0 && p.showsPath() {
			return edges[i]
		}
	}
	return edges[otherwise]
}

// forward follows the chosen edge, or else the shown path, or else the main path.
func (p *Pane) forward() {
	t, edges := p.edgeWalk, p.edgesOut()
	edge := p.preferredEdge(edges, len(edges)-1)
	if t.count > 0 && !t.inward {
		edge = t.chosen
	}
	t.trail = append(t.trail, p.selected)
	p.selectByUser(edge.To)
	p.edgeWalk.trail = t.trail
}

// back moves against the chosen edge. With none chosen, it returns to the previous node of the walk, or else
// goes against the shown path or the nearest edge.
func (p *Pane) back() {
	switch t, last := p.edgeWalk, len(p.edgeWalk.trail)-1; {
	case t.count > 0 && t.inward:
		p.selectByUser(t.chosen.From)
	case last >= 0 && p.grid.Index(t.trail[last]) >= 0:
		p.selectByUser(t.trail[last])
		p.edgeWalk.trail = t.trail[:last]
	default:
		p.selectByUser(p.preferredEdge(p.edgesIn(), 0).From)
	}
}
