package graph

import (
	"maps"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/graph/layout"
)

// largeLoop is the number of nodes above which instances start folded.
const largeLoop = 30

// Folds records which template instances the user has folded. It is immutable.
// A nil Folds means that the user has not chosen yet.
type Folds struct {
	all  bool
	some map[instance]bool // the exceptions
}

// instance identifies a template instance in a way that survives edits of the text.
type instance struct {
	template string
	index    int
}

func (f *Folds) isFolded(in *loop.Instance) bool {
	return f.all != f.some[instance{in.Template, in.Index}]
}

// Drawing is a loop that is laid out for the pane.
type Drawing struct {
	loop  *loop.Loop
	folds *Folds
	grid  *layout.Layout
}

// Lay lays out a loop. A nil loop gives an empty drawing. Any goroutine may call it.
func Lay(l *loop.Loop, folds *Folds) Drawing {
	d := Drawing{loop: l, folds: folds, grid: &layout.Layout{}}
	if l != nil {
		d.grid = layout.Folded(l, d.effectiveFolds().isFolded)
	}
	return d
}

func (d Drawing) effectiveFolds() *Folds {
	if d.folds == nil {
		return &Folds{all: len(d.loop.Nodes) > largeLoop}
	}
	return d.folds
}

// Folds returns the pane's folds, for Lay.
func (p *Pane) Folds() *Folds { return p.drawing.folds }

// Folded reports whether the node is inside a fold.
func (p *Pane) Folded(id string) bool {
	i := p.grid.Index(id)
	return i >= 0 && isFold(p.grid.Nodes[i])
}

func isFold(n layout.Node) bool { return len(n.Members) > 1 }

func fromTemplate(n layout.Node) bool { return n.Members[0].Instance != nil }

func (p *Pane) cannotFold() string {
	if n, ok := p.selectedNode(); !ok || !fromTemplate(n) {
		return "no node of a template is selected"
	}
	return ""
}

func (p *Pane) cannotFoldAll() string {
	if !slices.ContainsFunc(p.grid.Nodes, fromTemplate) {
		return "the loop has no instances of templates"
	}
	return ""
}

func (p *Pane) toggleFold() {
	n, _ := p.selectedNode()
	old, in := p.drawing.effectiveFolds(), n.Members[0].Instance
	key := instance{in.Template, in.Index}
	folds := &Folds{all: old.all, some: map[instance]bool{}}
	maps.Copy(folds.some, old.some)
	folds.some[key] = !folds.some[key]
	p.refold(folds)
}

func (p *Pane) toggleAllFolds() { p.refold(&Folds{all: !slices.ContainsFunc(p.grid.Nodes, isFold)}) }

// refold keeps the selected node on its row of the screen.
func (p *Pane) refold(folds *Folds) {
	before, _ := p.selectedNode()
	p.setDrawing(Lay(p.drawing.loop, folds))
	after, _ := p.selectedNode()
	p.top, p.followed = p.top+after.Y-before.Y, p.selected
}
