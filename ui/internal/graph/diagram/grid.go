package diagram

type point struct{ x, y int }

// direction is a way out of a cell.
type direction uint8

const (
	up direction = iota
	right
	down
	left
)

func (d direction) opposite() direction { return (d + 2) % 4 }
func (d direction) vertical() bool      { return d%2 == 0 }
func (d direction) arm() arms           { return 1 << d }

func (p point) step(d direction) point {
	by := [...]point{up: {0, -1}, right: {1, 0}, down: {0, 1}, left: {-1, 0}}[d]
	return point{p.x + by.x, p.y + by.y}
}

// toward returns the direction of a point in the same row or column.
func (p point) toward(q point) direction {
	switch {
	case q.y < p.y:
		return up
	case q.y > p.y:
		return down
	case q.x < p.x:
		return left
	}
	return right
}

// arms is the set of directions in which a line leaves a cell.
type arms uint8

const (
	upright arms = 1<<up | 1<<down
	across  arms = 1<<left | 1<<right
)

// cell is what lies at one place of the grid.
type cell struct {
	box      *Box
	shared   bool // it stands for all the plain cells of its box
	uses     []use
	label    *wire
	frame    arms
	tip      *wire // whose arrowhead is here
	points   direction
	crossing bool
	kept     *wire // the only wire that may pass here, since it has to start here
}

// use is the passage of one wire through a cell.
type use struct {
	*wire
	arms arms
}

func (c *cell) arms() (all arms) {
	for _, u := range c.uses {
		all |= u.arms
	}
	return all
}

// grid holds the cells. An empty one is nil, and a row ends at its last cell.
type grid struct {
	rows  [][]*cell
	width int
}

// Height returns the number of rows.
func (g *grid) Height() int { return len(g.rows) }

// Width returns the number of columns.
func (g *grid) Width() int { return g.width }

func (g *grid) at(p point) *cell {
	if p.y < 0 || p.y >= len(g.rows) || p.x < 0 || p.x >= len(g.rows[p.y]) {
		return nil
	}
	return g.rows[p.y][p.x]
}

func (g *grid) grow(p point) {
	for len(g.rows) <= p.y {
		g.rows = append(g.rows, nil)
	}
	if more := p.x + 1 - len(g.rows[p.y]); more > 0 {
		g.rows[p.y] = append(g.rows[p.y], make([]*cell, more)...)
	}
	g.width = max(g.width, p.x+1)
}

// edit returns the cell at p for a change, and makes it if need be.
func (g *grid) edit(p point) *cell {
	g.grow(p)
	c := &g.rows[p.y][p.x]
	if *c == nil {
		*c = &cell{}
	} else if (*c).shared {
		*c = &cell{box: (*c).box}
	}
	return *c
}

// cover gives a box its cells. A wire that arrives there may have been laid already.
func (g *grid) cover(b *Box) {
	plain := &cell{box: b, shared: true}
	for y := b.Top; y < b.Bottom; y++ {
		g.grow(point{b.Right - 1, y})
		for x := b.Left; x < b.Right; x++ {
			if c := g.rows[y][x]; c != nil && !c.shared {
				c.box = b
			} else {
				g.rows[y][x] = plain
			}
		}
	}
}

// wire is a link on the grid.
type wire struct {
	*link
	path   []point // every cell from its source's box on
	joinAt int     // other wires to the same target may join its path from here on; zero for nowhere
	label  string
	mark   point // the cell before its label, or one beside it if it has none
	starts []start
}

// extend lengthens a wire in straight lines through the corners.
func (g *grid) extend(w *wire, corners ...point) {
	for _, corner := range corners {
		if len(w.path) == 0 {
			w.path = append(w.path, corner)
		}
		for at := w.path[len(w.path)-1]; at != corner; {
			d := at.toward(corner)
			g.edit(at).add(w, d)
			at = at.step(d)
			g.edit(at).add(w, d.opposite())
			w.path = append(w.path, at)
		}
	}
}

func (c *cell) add(w *wire, d direction) {
	if last := len(c.uses) - 1; last >= 0 && c.uses[last].wire == w {
		c.uses[last].arms |= d.arm()
		return
	}
	c.uses = append(c.uses, use{w, d.arm()})
}

// finish puts an arrowhead on the wire's last cell.
func (g *grid) finish(w *wire) {
	last := len(w.path) - 1
	c := g.edit(w.path[last])
	c.tip, c.points = w, w.path[last-1].toward(w.path[last])
}
