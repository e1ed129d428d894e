package diagram

import (
	"slices"

	"github.com/loopdesk/loopdesk/ui/internal/graph/layout"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

// NameLeavingWires names the target of each wire that leaves the rows from top up to bottom, beside the wire and
// before column right. It returns the names for which there is no room.
func (d *Diagram) NameLeavingWires(top, bottom, right int, put Put) (unnamed []string) {
	named, used := map[*Node]bool{}, map[point]bool{}
	for _, edge := range []struct {
		y     int
		out   direction
		arrow string
	}{{top, up, "↑ "}, {bottom - 1, down, "↓ "}} {
		if edge.y < 0 || edge.y >= d.Height() {
			continue
		}
		for x, c := range d.rows[edge.y] {
			if c == nil || c.box != nil {
				continue
			}
			for _, u := range c.uses {
				at := point{x, edge.y}
				i := slices.Index(u.path, at)
				if u.to == nil || named[u.to] || i+1 == len(u.path) || u.path[i+1] != at.step(edge.out) || !u.leadsTo(d) {
					continue
				}
				named[u.to] = true
				text := edge.arrow + layout.Fit(u.to.ID, maxTarget)
				if spot, ok := d.roomBeside(u.path[:i+1], paint.Width(text), top, bottom, right, used); ok {
					put(spot.x, spot.y, text, Ink{Role: u.tone.role()})
				} else {
					unnamed = append(unnamed, text)
				}
			}
		}
	}
	return unnamed
}

// leadsTo reports whether the wire goes all the way to its target, as a badge does not.
func (w *wire) leadsTo(d *Diagram) bool {
	end := d.at(w.path[len(w.path)-1])
	return end.tip != nil || end.box != nil
}

// roomBeside finds and takes free cells beside the last rows of a path, and returns the first of them.
func (d *Diagram) roomBeside(path []point, width, top, bottom, right int, used map[point]bool) (point, bool) {
	const rowsTried = 4
	for _, at := range slices.Backward(path[max(len(path)-rowsTried, 0):]) {
		for _, x := range []int{at.x + 1, at.x - width - 2} {
			cells := make([]point, width+2)
			for i := range cells {
				cells[i] = point{x + i, at.y}
			}
			taken := func(p point) bool { return used[p] || d.at(p) != nil || p.x < 0 || p.x >= right }
			if at.y < top || at.y >= bottom || slices.ContainsFunc(cells, taken) {
				continue
			}
			for _, p := range cells {
				used[p] = true
			}
			return cells[1], true
		}
	}
	return point{}, false
}
