// Package graph is the pane that shows a loop as a graph, and a run's progress through it.
package graph

import (
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
)

// Pane is the graph pane. It draws no border. Call its methods on the goroutine that draws.
type Pane struct {
	*tview.Box
	// OnSelect, if set, is called when the user selects a node. Select does not call it.
	OnSelect func(id string)

	theme    *themes.Theme
	drawing  Drawing
	fitting  fitting
	path     path
	edgeWalk edgeWalk
	overlay  Overlay
	stale    bool
	hint     string
	problems map[string]loop.Severity
	selected string
	current  string // where the run stands
	// followed is kept in view until the user scrolls away from it.
	followed  string
	top, left int
	// pinned lets the view lie past the ends of the drawing, so that an edit leaves a node where it was.
	pinned bool
}

// New returns an empty pane.
func New(theme *themes.Theme) *Pane {
	return &Pane{Box: tview.NewBox(), theme: theme, drawing: Lay(nil, nil)}
}

// Show shows a drawing. The selection, the folds and the overlay stay, and the selected node keeps its place on
// the screen.
func (p *Pane) Show(d Drawing) {
	if d.folds != p.drawing.folds { // The user folded while it was laid out.
		d = Lay(d.loop, p.drawing.folds)
	}
	p.drawing = d
	p.keepChosenEdge()
}

// Clear forgets the loop, its folds and its run.
func (p *Pane) Clear() {
	p.drawing, p.fitting, p.edgeWalk = Lay(nil, nil), fitting{chosen: p.fitting.chosen}, edgeWalk{}
	p.overlay, p.path, p.top, p.left = Overlay{}, path{}, 0, 0
}

// SetStale says whether the text has errors, so that the graph is that of an earlier text.
func (p *Pane) SetStale(stale bool) { p.stale = stale }

// SetOverlay shows a run. When the run has moved, its node is brought into view.
func (p *Pane) SetOverlay(o Overlay) {
	p.overlay = o
	if o.Nodes[p.current].State.current() {
		return
	}
	p.current = ""
	for id, n := range o.Nodes {
		if n.State.current() && (p.current == "" || id < p.current) {
			p.current, p.followed = id, id
		}
	}
}

// Select selects a node and, if that is a change, brings it into view. An empty id selects none.
func (p *Pane) Select(id string) {
	if id != p.selected {
		p.selected, p.followed, p.edgeWalk, p.pinned = id, id, edgeWalk{}, false
	}
}

// Selected returns the selected node's id, or nothing if the loop has no such node.
func (p *Pane) Selected() string {
	if p.drawing.plan.Node(p.selected) == nil {
		return ""
	}
	return p.selected
}

// SetHint shows a line in the footer, before anything else that belongs there. An empty text removes it.
func (p *Pane) SetHint(text string) { p.hint = text }

// SetProblems marks the nodes that have a problem, by id.
func (p *Pane) SetProblems(problems map[string]loop.Severity) { p.problems = problems }
