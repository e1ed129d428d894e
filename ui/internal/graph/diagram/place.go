package diagram

import (
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

const (
	minWidth    = 24
	maxWidth    = 400
	roomyWidth  = 100
	laneRoom    = 4  // at the right of the boxes, for wires
	minExitRoom = 18 // at the right of a box, for a label or a badge to stand there
	maxRowWidth = 120
	maxColumns  = 3
	maxWireSpan = 48 // rows; a longer wire is hard to follow, and becomes a badge
)

// sizes are the widths of a drawing. They follow the pane and never the text, so typing moves no box.
type sizes struct {
	mainX    int // of the glyphs in the main column
	inset    int // from the left of a box to its glyph
	boxWidth int
	gap      int // between columns
	columns  int // no wire reaches this column
	limit    int // no box or label reaches this column
}

func sizesFor(level Level, width, nesting int) sizes {
	if width >= roomyWidth {
		nesting = max(nesting, 1) // Then the first frame moves no box either.
	}
	width = max(min(width, maxWidth), minWidth+4*nesting)
	s := sizes{inset: 1, columns: width, gap: min(max(width/8, 17), 22), limit: width - laneRoom - 2*nesting}
	least, most := 24, 40
	switch level {
	case Cards:
		s.inset, least, most = 2, 36, 64
	case Facts:
		least, most = 46, 84
	case Names:
	}
	s.mainX = laneRoom + s.inset + 2*nesting
	room := s.limit - s.mainX + s.inset
	columns := min(max((room+s.gap)/(least+s.gap), 1), maxColumns)
	s.boxWidth = min((room-(columns-1)*s.gap)/columns, most)
	return s
}

// placeColumn places nodes under each other from row y on, and returns the first row under them. Their glyphs are
// in column x, and their boxes end before column right.
func (d *Diagram) placeColumn(nodes []*Node, x, right, y int) int {
	for i, n := range nodes {
		p := placer{Diagram: d, box: d.addBox(n, x, right, y), wide: right+d.gap+d.boxWidth <= d.limit}
		if n.depth > 0 && p.wide && n.down != nil && n.sides == nil { // A side path runs across while there is room.
			p.placeExits([]side{{n.down, nodes[i+1:]}})
			return max(p.stemY, p.sideY)
		}
		p.placeExits(n.sides)
		y = max(p.stemY, p.sideY)
		switch {
		case n.down != nil:
			y = p.placeDown(n.down)
		case i+1 < len(nodes) && nodes[i+1].closes == nil:
			y++
		}
	}
	return y
}

func (d *Diagram) isCard(n *Node) bool { return d.Level == Cards && !n.onFrame() && !n.isBranch }

// onFrame reports whether the node stands on the top or bottom line of a frame.
func (n *Node) onFrame() bool { return n.closes != nil || n.is(loop.Each) }

func (d *Diagram) addBox(n *Node, x, right, y int) *Box {
	b := &Box{Node: n, Index: len(d.Boxes), X: x, Y: y, Left: x - 1, Top: y, Right: right, Bottom: y + 1, card: d.isCard(n)}
	branchY := b.Bottom
	if b.card {
		b.Left, b.Y, branchY = x-2, y+1, y+3
		if n.is(loop.Stop) || n.Ghost {
			branchY--
		}
		b.Bottom = branchY + len(n.branches) + 1
	}
	if n.closes != nil {
		b.Right = x + paint.Width("↓ done ")
		d.addFrame(d.boxOf[n.closes], y)
	} else {
		d.Boxes, d.boxOf[n] = append(d.Boxes, b), b
	}
	d.cover(b)
	for i, branch := range n.branches {
		if b.card {
			d.addBox(branch, x+2, right-2, branchY+i)
		} else {
			d.addBox(branch, x+4, right, branchY+i)
		}
	}
	return b
}

// widenRows gives the free cells at the right of a row to its text, now that the wires have their places.
func (d *Diagram) widenRows() {
	for _, b := range d.Boxes {
		if d.Level == Cards || b.onFrame() {
			continue
		}
		end := b.Right
		for end <= min(d.limit, b.X+maxRowWidth) && d.at(point{end, b.Y}) == nil {
			end++
		}
		if end-1 > b.Right {
			b.Right = end - 1
			d.cover(b)
		}
	}
}

// addFrame draws the frame from an each down to row bottom, around everything that is between them.
func (d *Diagram) addFrame(each *Box, bottom int) {
	west, east := each.X-d.inset-laneRoom-2*(each.frames-1), 0
	for _, row := range d.rows[each.Y:] {
		if last := len(row) - 1; last >= 0 && row[last].frame != 0 {
			east = max(east, last+2)
		} else {
			east = max(east, last+laneRoom)
		}
	}
	at := point{west, each.Y}
	for _, corner := range []point{{east, each.Y}, {east, bottom}, {west, bottom}, at} {
		for dir := at.toward(corner); at != corner; at = at.step(dir) {
			d.edit(at).frame |= dir.arm()
			d.edit(at.step(dir)).frame |= dir.opposite().arm()
		}
	}
}
