package diagram

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

// UntestedMark stands before the label of an edge that no test took.
const UntestedMark = "?"

// Look is what is shown on top of the drawing. The zero value shows nothing.
type Look struct {
	Node     func(*Node) NodeLook
	Taken    func(Edge) bool
	Untested func(Edge) bool
	Chosen   Edge
	// ToProblem says that the taken edges are the way to a problem, and not a run's.
	ToProblem bool
}

// NodeLook is what is shown on top of one node. None of it moves a box or a wire.
type NodeLook struct {
	Glyph      string      // replaces that of the node's type
	Role       themes.Role // of Glyph
	Current    bool        // the run is at the node
	Status     string      // follows the name
	Figures    string      // is shown where it fits
	Problem    string      // follows the status; its first word is a mark that says it alone
	ProblemIn  themes.Role
	Selected   bool
	Breakpoint bool
}

// Ink is how a piece of text is drawn.
type Ink struct {
	Role themes.Role
	Bold bool
}

// Put draws clean text at a cell of the grid, over what was drawn there before.
type Put func(x, y int, text string, ink Ink)

type painter struct {
	*Diagram
	Look
	put Put
}

// Paint draws the rows from top up to bottom. It may draw the whole of a box that lies partly in them.
func (d *Diagram) Paint(top, bottom int, look Look, put Put) {
	p := painter{d, look, put}
	top, bottom = max(top, 0), min(bottom, d.Height())
	var boxes []*Box
	for y := top; y < bottom; y++ {
		for x, c := range d.rows[y] {
			switch {
			case c == nil:
			case c.box == nil:
				p.cell(point{x, y}, c)
			case x == c.box.Left && y == max(c.box.Top, top):
				boxes = append(boxes, c.box)
			}
		}
	}
	for _, b := range boxes {
		p.box(b)
	}
	for y := top; y < bottom; y++ {
		for _, w := range d.labels[y] {
			p.label(w)
		}
	}
}

func (w *wire) any(holds func(Edge) bool) bool {
	return holds != nil && slices.ContainsFunc(w.edges, holds)
}

// appearance returns how a wire is drawn, and its rank among the wires that share a cell.
func (p painter) appearance(w *wire) (line stroke, ink Ink, rank int) {
	line, ink = [...]stroke{plain: light, success: light, failure: dashed, person: double}[w.tone], Ink{Role: w.tone.role()}
	if line == light {
		rank = 1
	}
	if w.any(p.Taken) {
		line, ink.Bold, rank = heavy, true, 2
		switch {
		case p.ToProblem:
			ink.Role = themes.Error
		case w.tone == failure:
			line = heavyDashed
		default:
			ink.Role = themes.Accent
		}
	}
	if slices.Contains(w.edges, p.Chosen) {
		ink, rank = Ink{themes.Selection, true}, 3
	}
	return line, ink, rank
}

// lines returns the strokes and the ink of the wires in a cell, counting only those with one of the given arms.
func (p painter) lines(c *cell, only arms) (s strokes, ink Ink) {
	best := -1
	for _, u := range c.uses {
		if u.arms&only == 0 {
			continue
		}
		line, own, rank := p.appearance(u.wire)
		s.add(u.arms, line)
		if rank > best {
			ink, best = own, rank
		}
	}
	return s, ink
}

func (p painter) cell(at point, c *cell) {
	only := upright | across
	if c.crossing && c.frame == 0 {
		only = upright // Where wires cross, the upright one is drawn whole.
	}
	s, ink := p.lines(c, only)
	switch {
	case c.tip != nil:
		p.put(at.x, at.y, arrowheads[c.points], ink)
	case len(c.uses) > 0:
		p.put(at.x, at.y, s.glyph(true), ink)
	case c.frame != 0:
		p.put(at.x, at.y, frameGlyph(c.frame), frameInk)
	}
}

var (
	arrowheads = [...]string{up: "▲", right: "▶", down: "▼", left: "◀"}
	frameInk   = Ink{Role: themes.Placeholder}
)

func frameGlyph(a arms) string {
	switch a {
	case upright:
		return "┊"
	case across:
		return "┈"
	}
	var s strokes
	s.add(a, light)
	return s.glyph(true)
}

// labelInk is the ink of a wire, but brighter for a plain one, whose words have to be read.
func (p painter) labelInk(w *wire) Ink {
	_, ink, _ := p.appearance(w)
	if ink.Role == themes.Dim {
		ink.Role = themes.Text
	}
	return ink
}

func (p painter) label(w *wire) {
	if w.label != "" {
		p.put(w.mark.x, w.mark.y, " "+w.label+" ", p.labelInk(w))
	}
	if w.any(p.Untested) {
		p.put(w.mark.x, w.mark.y, UntestedMark+w.label, Ink{themes.Warning, true})
	}
}

// String returns the drawing as plain text, with Defaults under it.
func (d *Diagram) String() string {
	text := d.Text(Look{})
	if d.Defaults != "" {
		text += strings.Repeat(" ", d.mainX-d.inset) + d.Defaults + "\n"
	}
	return text
}

// Text returns all rows as plain text.
func (d *Diagram) Text(look Look) string {
	rows := make([][]string, d.Height())
	d.Paint(0, d.Height(), look, func(x, y int, text string, _ Ink) {
		for text != "" {
			cluster, cells := paint.First(text)
			for len(rows[y]) < x+cells {
				rows[y] = append(rows[y], " ")
			}
			if cells > 0 {
				clear(rows[y][x : x+cells])
				rows[y][x] = cluster
			}
			text, x = text[len(cluster):], x+cells
		}
	})
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(strings.TrimRight(strings.Join(row, ""), " ") + "\n")
	}
	return text.String()
}
