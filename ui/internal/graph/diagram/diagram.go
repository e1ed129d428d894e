// Package diagram draws a loop on a character grid, so that a reader can explain the loop from the drawing.
//
// It works in three steps. NewPlan finds the main path and the side paths, whatever the size of the pane.
// Plan.Lay gives each node a box and each link a wire, for one level of detail and one width. Diagram.Paint
// draws some rows of the result, with a run or a selection on top.
//
// A link is all the edges from one node to another that look the same. The stem is the line that runs down
// from a node. A badge is a link that names its target in words, such as "→ park", instead of leading there.
// A fold is a template instance drawn as one node. A ghost is a target that no node has as its id.
package diagram

// Level is how much a drawing says about each node.
type Level int

// The levels of detail.
const (
	Names Level = iota + 1 // a row for each node
	Facts                  // a row with the node's facts
	Cards
)

// Edge names an edge by its node and its label in the loop. To is empty for park.
type Edge struct{ From, Label, To string }

// Diagram is a plan on a grid. It does not change once it is laid out.
type Diagram struct {
	*Plan
	Level Level
	Boxes []*Box // in reading order

	grid
	sizes
	boxOf   map[*Node]*Box
	wires   map[*link]*wire
	routes  []*wire         // those that the router has to find a way for
	tries   map[*link]try   // how the links that found no way before are tried now
	labels  map[int][]*wire // by row
	noWires bool
}

// Box is the place of a node. Right and Bottom are just outside it.
type Box struct {
	*Node
	Index                    int // in Diagram.Boxes
	X, Y                     int // of the glyph
	Left, Top, Right, Bottom int
	card                     bool
	arrow                    *wire // the link to the next row, where that is an arrow after the name
}

// maxPasses limits how often a loop is laid out again because a wire found no way.
const maxPasses = 5

// Lay lays the plan out at a level, in about that many columns. A very narrow width is exceeded.
func (p *Plan) Lay(level Level, width int) *Diagram {
	tries := map[*link]try{}
	for pass := 1; ; pass++ {
		d := &Diagram{
			Plan: p, Level: level, sizes: sizesFor(level, width, p.nesting), tries: tries, noWires: pass == maxPasses,
			boxOf: map[*Node]*Box{}, wires: map[*link]*wire{}, labels: map[int][]*wire{},
		}
		d.placeColumn(p.column, d.mainX, d.mainX-d.inset+d.boxWidth, 0)
		if d.routeWires() {
			d.widenRows()
			return d
		}
	}
}

// The narrowest panes for which Fit chooses a level by itself.
const (
	minFactsWidth = 40
	minCardsWidth = 48
)

// Fit lays the plan out at the highest level, up to most, that shows it whole. A loop that has to scroll at
// any level is shown with its facts.
func (p *Plan) Fit(most Level, width, height int) *Diagram {
	if width < minCardsWidth {
		most = min(most, Facts)
	}
	if width < minFactsWidth {
		most = Names
	}
	for level := most; level >= Names && len(p.column) <= height; level-- {
		if d := p.Lay(level, width); d.Height() <= height {
			return d
		}
	}
	return p.Lay(min(most, Facts), width)
}

// Box returns the box of a node, or of the fold that holds it. It is nil if there is none.
func (d *Diagram) Box(id string) *Box { return d.boxOf[d.byID[id]] }

// BoxAt returns the box that covers a cell, or nil.
func (d *Diagram) BoxAt(x, y int) *Box {
	c := d.at(point{x, y})
	if c == nil || c.box == nil || c.box.closes != nil || d.onArrow(c.box, x) {
		return nil
	}
	return c.box
}

// EdgeAt returns the edge whose wire or label covers a cell.
func (d *Diagram) EdgeAt(x, y int) (Edge, bool) {
	switch c := d.at(point{x, y}); {
	case c == nil:
	case c.label != nil:
		return c.label.edges[0], true
	case c.box != nil && d.onArrow(c.box, x):
		return c.box.arrow.edges[0], true
	case len(c.uses) > 0 && d.BoxAt(x, y) == nil:
		return c.uses[0].edges[0], true
	}
	return Edge{}, false
}
