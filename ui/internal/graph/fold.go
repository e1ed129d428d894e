package graph

import (
	"cmp"
	"maps"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/graph/diagram"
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

// Drawing is a loop that is prepared for the pane, which fits it to its size.
type Drawing struct {
	loop  *loop.Loop
	folds *Folds
	plan  *diagram.Plan
	// ready is the plan laid out in advance for a pane of readyWidth. It may be nil.
	ready      *diagram.Diagram
	readyWidth int
}

// Lay prepares a loop, which need not have passed the checker. A nil loop gives an empty drawing. Any goroutine
// may call it.
func Lay(l *loop.Loop, folds *Folds) Drawing {
	d := Drawing{loop: cmp.Or(l, &loop.Loop{}), folds: folds}
	d.plan = diagram.NewPlan(d.loop, d.effectiveFolds().isFolded)
	return d
}

func (d Drawing) effectiveFolds() *Folds {
	if d.folds == nil {
		return &Folds{all: len(d.loop.Nodes) > largeLoop}
	}
	return d.folds
}

// Preparer returns a function that is like Lay with the pane's folds. It also lays the loop out at the pane's present
// level and width, so that the drawing goroutine need not. Any goroutine may call that function.
func (p *Pane) Preparer() func(*loop.Loop) Drawing {
	folds, shown, width := p.drawing.folds, p.fitting.diagram, p.fitting.width
	return func(l *loop.Loop) Drawing {
		d := Lay(l, folds)
		if shown != nil && width > 0 {
			d.ready, d.readyWidth = d.plan.Lay(shown.Level, width), width
		}
		return d
	}
}

// at returns the drawing at a level and a width.
func (d Drawing) at(level diagram.Level, width int) *diagram.Diagram {
	if d.ready != nil && d.ready.Level == level && d.readyWidth == width {
		return d.ready
	}
	return d.plan.Lay(level, width)
}

// Folded reports whether the node is inside a fold.
func (p *Pane) Folded(id string) bool {
	n := p.drawing.plan.Node(id)
	return n != nil && n.Folded()
}

func fromTemplate(n *diagram.Node) bool { return n.Members[0].Instance != nil }

func (p *Pane) cannotFold() string {
	if n := p.selectedNode(); n == nil || !fromTemplate(n) {
		return "no node of a template is selected"
	}
	return ""
}

func (p *Pane) cannotFoldAll() string {
	if !slices.ContainsFunc(p.drawing.plan.Nodes(), fromTemplate) {
		return "the loop has no instances of templates"
	}
	return ""
}

func (p *Pane) toggleFold() {
	old, in := p.drawing.effectiveFolds(), p.selectedNode().Members[0].Instance
	key := instance{in.Template, in.Index}
	folds := &Folds{all: old.all, some: map[instance]bool{}}
	maps.Copy(folds.some, old.some)
	folds.some[key] = !folds.some[key]
	p.refold(folds)
}

func (p *Pane) toggleAllFolds() {
	p.refold(&Folds{all: !slices.ContainsFunc(p.drawing.plan.Nodes(), (*diagram.Node).Folded)})
}

// refold keeps the selected node on its row of the screen, as far as the ends of the drawing allow.
func (p *Pane) refold(folds *Folds) {
	p.drawing, p.edgeWalk = Lay(p.drawing.loop, folds), edgeWalk{trail: p.edgeWalk.trail}
	p.laidOut()
	p.followed, p.pinned = p.selected, false
}
