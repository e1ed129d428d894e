package graph

import (
	"cmp"

	"github.com/loopdesk/loopdesk/ui/internal/graph/diagram"
)

// fitting is the drawing as it was last laid out for the pane's size.
type fitting struct {
	diagram       *diagram.Diagram // nil before the first
	chosen        diagram.Level    // by the user; zero to fit the pane
	width, height int
	nodes         int  // how many the loop had when the level was chosen
	edited        bool // the loop has changed since then
}

// laidOut returns the drawing for the pane's present size, and lays it out again if that or the loop has changed.
//
// Once the user types, the level stays: it only goes down when added nodes no longer fit. Otherwise the drawing
// would change whenever a half-typed line, or the list of its problems, took a few rows.
func (p *Pane) laidOut() *diagram.Diagram {
	f, v, plan, nodes := &p.fitting, p.view(), p.drawing.plan, len(p.drawing.loop.Nodes)
	old := f.diagram
	changed := old != nil && old.Plan != plan
	f.edited = (f.edited || changed) && len(old.Boxes) > 0
	switch {
	case old == nil, f.width != v.width, !f.edited && (changed || f.height != v.height):
		f.diagram, f.nodes, f.edited = p.atLevel(diagram.Cards, v), nodes, false
	case !changed:
		return old
	case nodes > f.nodes:
		f.diagram, f.nodes = p.atLevel(old.Level, v), nodes
	default:
		f.diagram = p.drawing.at(old.Level, v.width)
	}
	f.width, f.height = v.width, v.height
	p.keepPlace(old, v)
	p.pinned = p.pinned && changed && f.edited
	return f.diagram
}

// atLevel lays the loop out at the user's level, or else at the highest up to most that fits.
func (p *Pane) atLevel(most diagram.Level, v view) *diagram.Diagram {
	if p.fitting.chosen != 0 {
		return p.drawing.at(p.fitting.chosen, v.width)
	}
	return p.drawing.plan.Fit(most, v.width, v.height)
}

// keepPlace scrolls so that the selected node is on the row of the screen that it had in the old drawing. If that
// node is out of view or gone, the first one in view takes its part.
func (p *Pane) keepPlace(old *diagram.Diagram, v view) {
	if old == nil {
		return
	}
	for _, was := range append([]*diagram.Box{old.Box(p.selected)}, old.Boxes...) {
		if was == nil || was.Y < p.top || was.Y >= p.top+v.height {
			continue
		}
		if now := p.fitting.diagram.Box(was.ID); now != nil {
			p.top, p.pinned = p.top+now.Y-was.Y, true
			return
		}
	}
	p.pinned = false
}

func (p *Pane) cannotShowMore() string {
	if p.laidOut().Level == diagram.Cards {
		return "the graph shows all its detail"
	}
	return ""
}

func (p *Pane) cannotShowLess() string {
	if p.laidOut().Level == diagram.Names {
		return "the graph shows its least detail"
	}
	return ""
}

func (p *Pane) changeLevel(by diagram.Level) { p.setLevel(p.laidOut().Level + by) }

func (p *Pane) fitLevel() { p.setLevel(0) }

func (p *Pane) setLevel(level diagram.Level) {
	p.fitting.chosen, p.fitting.width = level, -1 // No pane has that width, so the loop is laid out again.
	p.followed = cmp.Or(p.Selected(), p.followed)
}
