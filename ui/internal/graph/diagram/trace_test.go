package diagram

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// randomLoop returns a loop of any shape, such as no checker would pass: with ghosts, nodes without a type,
// branches that cannot be, and perhaps no entry.
func randomLoop(r *rand.Rand) *loop.Loop {
	kinds := []loop.Kind{
		loop.Prompt, loop.Command, loop.Gate, loop.Stop, loop.Each, loop.Parallel, loop.If, loop.Commit, loop.Revert, loop.Subloop, "", "odd",
	}
	count := 1 + r.IntN([]int{6, 12, 40}[r.IntN(3)])
	id := func(i int) string { return fmt.Sprintf("n%d.", i) }
	l := &loop.Loop{Entry: []string{id(0), id(0), id(0), id(count), ""}[r.IntN(5)], Finally: []string{"", "", id(count - 1)}[r.IntN(3)]}
	for i := range count {
		n := &loop.Node{ID: id(i), Kind: kinds[r.IntN(len(kinds))], Failed: r.IntN(20) == 0}
		if i > 0 && r.IntN(2) == 0 {
			n.Instance = l.Nodes[i-1].Instance
		} else if r.IntN(2) == 0 {
			n.Instance = &loop.Instance{Index: i}
		}
		for j := range r.IntN(5) {
			e := loop.Edge{Kind: loop.OnExitZero + loop.EdgeKind(r.IntN(int(loop.OnElse))), Ask: r.IntN(20) == 0}
			e.Label = fmt.Sprint("e", j, strings.Repeat("x", r.IntN(3)*r.IntN(20)))
			if n.Kind == loop.Each && j < 2 {
				e.Kind = loop.OnItem + loop.EdgeKind(j)
			}
			if to := []int{i + 1, i + 1, i - 2 + r.IntN(5), r.IntN(count+1) - 1}[r.IntN(4)]; to >= 0 {
				e.To = id(to)
			}
			n.Edges = append(n.Edges, e)
		}
		for n.Kind == loop.Parallel && r.IntN(3) > 0 {
			n.Branches = append(n.Branches, id(r.IntN(count+9)))
		}
		l.Nodes = append(l.Nodes, n)
	}
	return l
}

func TestEveryEdgeCanBeTracedAndNothingOverlaps(t *testing.T) {
	for seed := range uint64(120) {
		r := rand.New(rand.NewPCG(seed, 1))
		l, folds := randomLoop(r), r.IntN(2)*r.IntN(256)
		plan := NewPlan(l, func(in *loop.Instance) bool { return folds>>(in.Index%8)&1 == 1 })
		for level := Names; level <= Cards; level++ {
			width := 20 + r.IntN(200)
			d := plan.Lay(level, width)
			if err := check(l, d); err != nil {
				t.Fatalf("seed %d, level %d, width %d: %v in\n%s", seed, level, width, err, d)
			}
		}
	}
}

// sheet is a drawing as a reader has it: only its characters.
type sheet [][]rune

func (s sheet) at(p point) rune {
	if p.y < 0 || p.y >= len(s) || p.x < 0 || p.x >= len(s[p.y]) {
		return ' '
	}
	return s[p.y][p.x]
}

func (s sheet) from(p point) string { return string(s[p.y][min(p.x, len(s[p.y])):]) }

// leaves reports whether the character at p has a line in that direction.
func (s sheet) leaves(p point, d direction) bool {
	return strings.ContainsRune([...]string{
		up:    "│╎║╰╯└┘├┤┴┼╚╝╠╣╩╬╙╜╟╢╨╫╘╛╞╡╧╪",
		down:  "│╎║╭╮┌┐├┤┬┼╔╗╠╣╦╬╓╖╟╢╥╫╒╕╞╡╤╪",
		left:  "─╌═╮╯┐┘┤┬┴┼╗╝╣╦╩╬╖╜╢╥╨╫╕╛╡╤╧╪",
		right: "─╌═╭╰┌└├┬┴┼╔╚╠╦╩╬╓╙╟╥╨╫╒╘╞╤╧╪",
	}[d], s.at(p))
}

func check(l *loop.Loop, d *Diagram) error {
	var s sheet
	for row := range strings.Lines(d.Text(Look{})) {
		s = append(s, []rune(strings.TrimSuffix(row, "\n")))
	}
	for _, n := range d.nodes {
		if err := s.checkBox(d, n); err != nil {
			return fmt.Errorf("%s: %w", n.ID, err)
		}
	}
	for _, m := range l.Nodes {
		n := d.Node(m.ID)
		for _, e := range m.Edges {
			edge := Edge{m.ID, e.Label, e.To}
			i := slices.IndexFunc(n.links, func(k *link) bool { return slices.Contains(k.edges, edge) })
			switch {
			case n.Folded() && d.Node(e.To) == n:
			case slices.Contains(n.Unshown, edge):
				if !strings.Contains(d.Defaults, e.To) || e.To == "" && !strings.Contains(d.Defaults, "park") {
					return fmt.Errorf("%v is neither drawn nor said", edge)
				}
			case i < 0 || d.wires[n.links[i]] == nil || !slices.Contains(n.Exits, edge):
				return fmt.Errorf("%v is missing", edge)
			default:
				if err := s.trace(d, d.wires[n.links[i]]); err != nil {
					return fmt.Errorf("%v: %w", edge, err)
				}
			}
		}
	}
	return nil
}

func (s sheet) checkBox(d *Diagram, n *Node) error {
	b := d.boxOf[n]
	if b == nil || !strings.HasPrefix(s.from(point{b.X, b.Y}), n.shape().glyph+" "+b.name()) {
		return fmt.Errorf("its name is not at %+v", b)
	}
	for y := b.Top; y < b.Bottom; y++ {
		for x := b.Left; x < b.Right; x++ {
			c := d.at(point{x, y})
			onEdge := x == b.Left || x == b.Right-1 || y == b.Top || y == b.Bottom-1
			if c.box != b && !slices.Contains(n.branches, c.box.Node) || c.label != nil || len(c.uses) > 0 && !onEdge {
				return fmt.Errorf("something else is in its box at %d,%d", x, y)
			}
		}
	}
	return nil
}

// trace reads a wire off the sheet, from its source to its target or to the words that name that.
func (s sheet) trace(d *Diagram, w *wire) error {
	if from := d.boxOf[w.from]; len(w.path) == 0 {
		to := d.boxOf[w.to]
		if to.X != from.X || !strings.ContainsAny(string(s[to.Y-1]), "↓⇣⇓") || from.Y != to.Y-1 && !from.onFrame() {
			return fmt.Errorf("no arrow leads to row %d", to.Y)
		}
		return nil
	}
	if !strings.HasPrefix(s.from(w.mark.step(right)), w.label) {
		return fmt.Errorf("its label %q is covered", w.label)
	}
	if err := s.traceLine(d, w); err != nil {
		return err
	}
	end := w.path[len(w.path)-1]
	c := d.at(end)
	switch {
	case c.label == w && w.to == nil && strings.HasSuffix(w.label, "→ park"):
	case c.label == w && (strings.HasSuffix(w.label, " "+w.to.ID) || strings.Contains(w.label, "↺")):
	case c.box != nil && c.box.Node == w.to:
	case c.tip != nil && d.at(end.step(c.points)).box.Node == w.to && strings.Contains(string(s[end.y]), arrowheads[c.points]):
	default:
		return fmt.Errorf("it ends at %v", end)
	}
	return nil
}

// traceLine checks that the characters along a wire join up, and that no turning on it leads to another target.
func (s sheet) traceLine(d *Diagram, w *wire) error {
	first := d.at(w.path[0])
	twoHeaded := first.box == nil
	if !twoHeaded && first.box.ID != w.from.ID {
		return fmt.Errorf("it starts at %s", first.box.ID)
	}
	for i := 1; i < len(w.path)-1; i++ {
		p, c := w.path[i], d.at(w.path[i])
		back, on := p.toward(w.path[i-1]), p.toward(w.path[i+1])
		switch {
		case c.label != nil && c.label.to == w.to && !s.leaves(p, on):
		case c.crossing && on == back.opposite() && s.leaves(p, up) && s.leaves(p, down) && !s.leaves(p, left) && !s.leaves(p, right):
		case !s.leaves(p, back) || !s.leaves(p, on):
			return fmt.Errorf("it breaks off at %v", p)
		case slices.ContainsFunc(c.uses, func(u use) bool { return u.to != w.to && u.from != w.from && u.to != w.from }):
			return fmt.Errorf("it meets another wire at %v", p)
		}
	}
	return nil
}
