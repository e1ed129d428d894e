package diagram

import (
	"cmp"
	"slices"
)

// What the router counts against a way. A step across costs 1.
const (
	rowCost      = 2
	bendCost     = 5
	hugCost      = 3 // for each row on which it touches something at its side
	crossingCost = 36
	frameCost    = 10 // for crossing a frame
	maxDetour    = 64 // over the cost of a straight way; beyond it a badge is easier to read
	searchMargin = 3  // rows above and below its ends
)

// start is a way for a wire to begin: by leaving that cell in that direction.
type start struct {
	from point
	dir  direction
}

// routeWires finds a way for each wire that needs one, the shortest first, and reports whether all found one.
func (d *Diagram) routeWires() bool {
	span := func(w *wire) int { return abs(d.sourceY(w) - d.boxOf[w.to].Y) }
	slices.SortStableFunc(d.routes, func(a, b *wire) int { return cmp.Compare(span(a), span(b)) })
	r := router{Diagram: d, columns: max(d.columns, d.width)}
	all := true
	for _, w := range d.routes {
		if span(w) > maxWireSpan {
			d.tries[w.link], all = asBadge, false
		} else if !r.route(w) {
			d.tries[w.link], all = max(d.tries[w.link]+1, tryBelow), false
		}
	}
	return all
}

func (d *Diagram) sourceY(w *wire) int {
	if w.starts == nil {
		return d.boxOf[w.from].Y
	}
	return w.starts[0].from.y
}

func abs(n int) int { return max(n, -n) }

// router searches the cheapest way for one wire after another, with the A* algorithm. A state is a cell and the
// direction in which the wire entered it.
type router struct {
	*Diagram
	columns     int
	top, bottom int
	wire        *wire
	target      *Box
	states      []state
	touched     []int   // the states to reset before the next search
	current     int     // the estimated cost of the states that are being looked at
	queue       [][]int // the states to look at, by their estimated cost
}

type state struct {
	cost int32 // zero if it has not been reached
	from int32 // the state before it, or -1
}

func (r *router) index(p point, d direction) int { return ((p.y-r.top)*r.columns+p.x)*4 + int(d) }

func (r *router) place(i int) (point, direction) {
	return point{i / 4 % r.columns, i/4/r.columns + r.top}, direction(i % 4)
}

// estimate returns the cost of a straight way from p to the target.
func (r *router) estimate(p point) int {
	t := r.target
	return max(t.Left-p.x, p.x-t.Right+1, 0) + rowCost*max(t.Top-p.y, p.y-t.Bottom+1, 0)
}

func (r *router) route(w *wire) bool {
	r.wire, r.target = w, r.boxOf[w.to]
	y := r.sourceY(w)
	r.top, r.bottom = max(min(y, r.target.Top)-searchMargin, 0), max(y, r.target.Bottom)+searchMargin
	for _, i := range r.touched {
		r.states[i] = state{}
	}
	if more := (r.bottom-r.top+1)*r.columns*4 - len(r.states); more > 0 {
		r.states = append(r.states, make([]state, more)...)
	}
	starts, budget := w.starts, 0
	if starts == nil {
		source := r.boxOf[w.from]
		// A line that began above or below a row of text would seem to pass by it.
		starts = slices.DeleteFunc(source.ports(), func(s start) bool { return s.dir.vertical() && !source.card })
	}
	for _, s := range starts {
		budget = max(budget, r.estimate(s.from)+maxDetour)
	}
	r.touched, r.queue, r.current = r.touched[:0], make([][]int, budget), 0
	for _, s := range starts {
		if r.isFree(s.from.step(s.dir)) {
			r.reach(s.from, s.dir, 1, -1)
		}
	}
	for cost := range r.queue {
		r.current = cost
		for n := 0; n < len(r.queue[cost]); n++ {
			if i := r.queue[cost][n]; r.visit(i) {
				r.lay(i)
				return true
			}
		}
	}
	return false
}

// ports returns the places at which a wire may leave a box, or arrive at it against their direction.
func (b *Box) ports() []start {
	var ports []start
	if !b.onFrame() {
		ports = append(ports, start{point{b.Right - 1, b.Y}, right}, start{point{b.Left, b.Y}, left})
	}
	x := b.X
	if b.card {
		x += 6
	}
	if b.card && b.Bottom-b.Top > 3 {
		ports = append(ports, start{point{b.Right - 1, b.Y + 1}, right}, start{point{b.Left, b.Y + 1}, left})
	}
	return append(ports, start{point{x, b.Top}, up}, start{point{x, b.Bottom - 1}, down})
}

func (r *router) isFree(p point) bool {
	c := r.at(p)
	return c == nil || c.kept == r.wire
}

// reach tries to enter the cell next to from.
func (r *router) reach(from point, dir direction, cost, before int) {
	p := from.step(dir)
	if p.x < 0 || p.x >= r.columns || p.y < r.top || p.y > r.bottom {
		return
	}
	cost++
	if dir.vertical() {
		cost += rowCost - 1
		if r.at(p.step(left)) != nil || r.at(p.step(right)) != nil {
			cost += hugCost
		}
	}
	switch {
	case r.isFree(p), r.host(p) != nil:
	case !r.at(p).canCross(dir) || r.nearArrowhead(p):
		return
	case len(r.at(p).uses) == 0:
		cost += frameCost
	default:
		cost += crossingCost
	}
	i, total := r.index(p, dir), cost+r.estimate(p)
	if r.host(p) != nil {
		total = max(cost, r.current) // The rest of the way is drawn already.
	}
	if old := int(r.states[i].cost); total < len(r.queue) && (old == 0 || cost < old) {
		r.states[i] = state{int32(cost), int32(before)}
		r.touched, r.queue[total] = append(r.touched, i), append(r.queue[total], i)
	}
}

// canCross reports whether the cell holds nothing but a straight line at a right angle to dir.
func (c *cell) canCross(dir direction) bool {
	line := upright
	if dir.vertical() {
		line = across
	}
	if c.box != nil || c.label != nil || c.tip != nil || c.kept != nil || c.arms()|c.frame != line {
		return false
	}
	return !slices.ContainsFunc(c.uses, func(u use) bool { return u.arms != line })
}

// nearArrowhead reports whether a crossing at p would cut an arrowhead off its wire.
func (r *router) nearArrowhead(p point) bool {
	for dir := range direction(4) {
		if c := r.at(p.step(dir)); c != nil && c.tip != nil && c.points == dir {
			return true
		}
	}
	return false
}

// host returns the rest of the path of a wire to the same target that can be joined at p, or nil.
func (r *router) host(p point) []point {
	c := r.at(p)
	if c == nil || len(c.uses) == 0 || c.box != nil || c.label != nil || c.tip != nil || c.crossing || c.frame != 0 {
		return nil
	}
	w := c.uses[0].wire
	if w.to != r.wire.to || w.joinAt == 0 {
		return nil
	}
	if i := slices.Index(w.path, p); i >= w.joinAt {
		return w.path[i:]
	}
	return nil
}

// visit reports whether a state ends the wire, and otherwise queues the states after it.
func (r *router) visit(i int) bool {
	p, dir := r.place(i)
	cost, free := int(r.states[i].cost), r.isFree(p)
	if r.host(p) != nil {
		return true
	}
	if c := r.at(p.step(dir)); free && c != nil && c.box == r.target && r.states[i].from >= 0 {
		return r.isFree(p.step(dir.opposite())) && slices.Contains(r.target.ports(), start{p.step(dir), dir.opposite()})
	}
	r.reach(p, dir, cost, i)
	if free {
		r.reach(p, (dir+1)%4, cost+bendCost, i)
		r.reach(p, (dir+3)%4, cost+bendCost, i)
	}
	return false
}

// lay draws the way that ends in a state.
func (r *router) lay(last int) {
	w := r.wire
	var way []point
	var first direction
	for i := last; i >= 0; i = int(r.states[i].from) {
		var p point
		p, first = r.place(i)
		way = append(way, p)
	}
	rest := r.host(way[0])
	for _, p := range way[1:] {
		if !r.isFree(p) {
			r.edit(p).crossing = true
		}
	}
	slices.Reverse(way)
	r.extend(w, way[0].step(first.opposite()))
	w.joinAt = len(w.path)
	r.extend(w, way...)
	if rest != nil {
		r.extend(w, rest...)
	} else {
		r.finish(w)
	}
	if w.starts == nil {
		r.setLabel(w, way[0], "")
	} else if first == left {
		w.mark.x-- // No dash lies between the stem and the label.
	}
}
