// Package layout writes a loop's graph as one column of plain text, which is what the graph command prints by
// default. Scripts may read that text, so it does not change. The IDE draws with package diagram.
//
// Every node and every way out of it has a row of its own. The main path runs
// down one column, with dead ends such as a test's fix indented beside it.
// Lines that skip ahead run at the left, and lines that turn back at the right.
// Where two lines cross, the vertical one is drawn whole.
//
// A lane is a vertical line beside the column. A badge is an edge that is written
// as words, such as "→ park", instead of a line. A stem is the line that runs down
// from a node past its edges.
package layout

import (
	"github.com/rivo/uniseg"

	"github.com/loopdesk/loopdesk/engine/loop"
)

const (
	compactAboveRows = 40 // a taller drawing puts its arrowheads on the rows of their labels
	sideIndent       = 3  // of a side chain
	branchIndent     = 4  // of a parallel's branch
	statusRoom       = 15 // left free after each name
)

// Layout is a loop on a grid.
type Layout struct {
	width   int
	rows    []row
	compact bool
	columnX int // of the main column's glyphs
	rightX  int // of the innermost lane at the right
}

// row is one row of the grid.
type row struct {
	owner  *vertex // nil for a gap
	link   *link   // nil on a node's own row
	labels []string
	head   bool // the link's arrowhead is on this row
	turned bool // the link has turned into its side chain on an earlier row
	// stem holds the links that run down from the owner into this row, its own first.
	stem []*link
	// outer is the stem of the main column, where that passes a side chain.
	outer []*link
	depth int // 1 in a side chain
	lanes [2][maxLanes]*lane
}

// New lays a loop out.
func New(l *loop.Loop) *Layout {
	column := order(buildGraph(l))
	ranked := rankVertices(column)
	lanes := assignLanes(ranked)
	g := &Layout{rows: make([]row, 0, 4*len(ranked)), compact: len(ranked) > compactAboveRows}
	g.addRows(column)
	if !g.compact && len(g.rows) > compactAboveRows {
		g.rows, g.compact = g.rows[:0], true
		g.addRows(column)
	}
	g.measure(g.placeLanes(lanes))
	return g
}

func rankVertices(column []*vertex) []*vertex {
	var ranked []*vertex
	for _, v := range column {
		ranked = append(append(ranked, v), v.branches...)
		for _, side := range v.sides {
			ranked = append(ranked, side...)
		}
	}
	for i, v := range ranked {
		v.rank = i
	}
	return ranked
}

func (g *Layout) addRows(column []*vertex) {
	for _, v := range column {
		if n := len(g.rows); n > 0 && !g.rows[n-1].head {
			g.rows = append(g.rows, row{})
		}
		g.addNode(v, 0, nil)
	}
}

func (g *Layout) addNode(v *vertex, depth int, outer []*link) {
	v.y = len(g.rows)
	g.rows = append(g.rows, row{owner: v, depth: depth, outer: outer})
	var stem []*link
	for _, route := range []route{byBadge, byLane, bySideChain, byColumn} {
		for _, k := range v.links {
			if k.route == route {
				stem = append(stem, k)
			}
		}
	}
	for _, b := range v.branches {
		g.addNode(b, 1, stem)
	}
	sides := v.sides
	for i, k := range stem {
		g.addLink(row{owner: v, link: k, stem: stem[i:], depth: depth, outer: outer})
		if k.route == bySideChain {
			for _, s := range sides[0] {
				g.addNode(s, 1, stem[i+1:])
			}
			sides = sides[1:]
		}
	}
}

func (g *Layout) addLink(r row) {
	for _, r.labels = range r.link.labelRows() {
		g.rows = append(g.rows, r)
		r.turned = r.link.route == bySideChain
	}
	switch route := r.link.route; {
	case route == byColumn && g.compact:
		g.rows[len(g.rows)-1].head = true
	case route == byColumn, route == bySideChain:
		r.labels, r.head = nil, true
		g.rows = append(g.rows, r)
	}
}

// placeLanes records the lanes in the rows that they pass, and returns how many tracks each side needs.
func (g *Layout) placeLanes(lanes []*lane) (tracks [2]int) {
	for y, r := range g.rows {
		if r.link != nil && r.link.lane != nil {
			r.link.lane.exits = append(r.link.lane.exits, y)
		}
	}
	for _, l := range lanes {
		tracks[l.side] = max(tracks[l.side], l.track+1)
		for y := min(l.to.y, l.exits[0]); y <= max(l.to.y, l.exits[len(l.exits)-1]); y++ {
			g.rows[y].lanes[l.side][l.track] = l
		}
	}
	return tracks
}

func (g *Layout) measure(tracks [2]int) {
	g.columnX = 1
	if tracks[left] > 0 {
		g.columnX = 2*tracks[left] + 2
	}
	for _, r := range g.rows {
		end := g.stemX(&r) + r.width()
		g.width = max(g.width, end)
		if r.lanes[right] != [maxLanes]*lane{} {
			g.rightX = max(g.rightX, end+1)
		}
	}
	if tracks[right] > 0 {
		g.width = max(g.width, g.laneX(right, tracks[right]-1)+1)
	}
}

// width returns the cells that the row needs, from its stem on.
func (r *row) width() int {
	switch {
	case r.owner == nil:
		return 0
	case r.link == nil:
		return r.owner.width() + max(statusRoom, uniseg.StringWidth(r.owner.note())+2)
	}
	width := r.labelOffset() + uniseg.StringWidth(r.link.badge()) - len(separator)
	for _, l := range r.labels {
		width += uniseg.StringWidth(l) + len(separator)
	}
	if r.link.lane != nil {
		width += 2
	}
	return width
}

func (r *row) labelOffset() int {
	switch k := r.link; {
	case k.route == bySideChain:
		return sideIndent + 2
	case k.route == byBadge, k.lane != nil && k.lane.side == right:
		return 3
	}
	return 2
}

func (v *vertex) width() int { return 2 + uniseg.StringWidth(v.name()) }

func (g *Layout) stemX(r *row) int {
	if r.owner != nil && r.owner.parallel != nil {
		return g.columnX + branchIndent
	}
	return g.columnX + sideIndent*r.depth
}

func (g *Layout) laneX(side, track int) int {
	if side == left {
		return g.columnX - 4 - 2*track
	}
	return g.rightX + 2*track
}
