package graph

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/ui/internal/graph/diagram"
	"github.com/loopdesk/loopdesk/ui/internal/graph/layout"
)

// maxFooterID is the most cells that a node's id takes in the footer.
const maxFooterID = 20

// edgeWalk is the state of the user's navigation along edges. Any other change of the selection resets it.
type edgeWalk struct {
	trail        []string // the nodes that the walk has left
	chosen       Edge
	place, count int // of the chosen edge among those out or in; count is zero if none is chosen
	inward       bool
}

func (t edgeWalk) text() string {
	if t.inward {
		return fmt.Sprintf("In %d/%d: %s from %s", t.place+1, t.count, t.chosen.Label, layout.Fit(t.chosen.From, maxFooterID))
	}
	return fmt.Sprintf("Out %d/%d: %s → %s", t.place+1, t.count, t.chosen.Label, layout.Fit(cmp.Or(t.chosen.To, "park"), maxFooterID))
}

// selectedNode returns the selected node or the fold that holds it, or nil.
func (p *Pane) selectedNode() *diagram.Node { return p.drawing.plan.Node(p.selected) }

func (p *Pane) edgesOut() []Edge {
	if n := p.selectedNode(); n != nil {
		return n.Exits
	}
	return nil
}

// edgesOn returns the edges that lead from the selected node to another.
func (p *Pane) edgesOn() []Edge {
	return slices.DeleteFunc(slices.Clone(p.edgesOut()), func(e Edge) bool {
		return e.To == "" || p.drawing.plan.Node(e.To) == p.selectedNode()
	})
}

// edgesIn returns the edges into the selected node: those from above, the nearest first, then those from below.
func (p *Pane) edgesIn() []Edge {
	d := p.laidOut()
	here := d.Box(p.selected)
	var above, below []Edge
	for _, b := range d.Boxes {
		for _, e := range b.Exits {
			switch {
			case here == nil || b == here || d.Node(e.To) != here.Node:
			case b.Index < here.Index:
				above = append(above, e)
			default:
				below = append(below, e)
			}
		}
	}
	slices.Reverse(above)
	return append(above, below...)
}

// keepChosenEdge finds the chosen edge again in a new drawing, or else chooses none.
func (p *Pane) keepChosenEdge() {
	t, edges := p.edgeWalk, p.edgesOut()
	p.edgeWalk = edgeWalk{trail: t.trail}
	if i := slices.Index(edges, t.chosen); i >= 0 && t.count > 0 && !t.inward {
		p.edgeWalk = edgeWalk{trail: t.trail, chosen: t.chosen, place: i, count: len(edges)}
	}
}

func (p *Pane) cannotChoose() string { return p.whyNoEdge(p.edgesOut(), "no edge leaves this node") }

func (p *Pane) cannotLeave() string {
	if t := p.edgeWalk; t.count > 0 && t.chosen.To == "" {
		return "this edge parks the run"
	}
	return p.whyNoEdge(p.edgesOn(), "no edge leads on from this node")
}

func (p *Pane) cannotReturn() string { return p.whyNoEdge(p.edgesIn(), "no edge leads to this node") }

func (p *Pane) whyNoEdge(edges []Edge, why string) string {
	switch {
	case p.Selected() == "":
		return "no node is selected"
	case len(edges) == 0:
		return why
	}
	return ""
}

func (p *Pane) cycleEdge(edges []Edge, inward bool) {
	t, place := &p.edgeWalk, 0
	if t.count > 0 && t.inward == inward {
		place = (t.place + 1) % len(edges)
	}
	t.chosen, t.place, t.count, t.inward = edges[place], place, len(edges), inward
	p.followed = p.selected
}

// preferredEdge returns the last of the edges that the shown path takes, or else edges[otherwise].
func (p *Pane) preferredEdge(edges []Edge, otherwise int) Edge {
	at := p.drawing.plan.Node
	for _, s := range slices.Backward(p.path.steps) {
		i := slices.IndexFunc(edges, func(e Edge) bool { return at(e.From) == at(s.From) && at(e.To) == at(s.To) })
		if i >= 0 && p.showsPath() {
			return edges[i]
		}
	}
	return edges[otherwise]
}

// forward follows the chosen edge, or else the shown path, or else the main path.
func (p *Pane) forward() {
	t, edges := p.edgeWalk, p.edgesOn()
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
	case last >= 0 && p.drawing.plan.Node(t.trail[last]) != nil:
		p.selectByUser(t.trail[last])
		p.edgeWalk.trail = t.trail[:last]
	default:
		p.selectByUser(p.preferredEdge(p.edgesIn(), 0).From)
	}
}
