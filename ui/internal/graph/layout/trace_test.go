package layout

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/loopdesk/loopdesk/engine/loop"
)

func randomLoop(t *rapid.T) *loop.Loop {
	count := rapid.OneOf(rapid.IntRange(1, 12), rapid.IntRange(1, 70)).Draw(t, "nodes")
	nodeKind := rapid.SampledFrom([]loop.Kind{loop.Prompt, loop.Command, loop.Gate, loop.Stop, loop.Each, loop.Parallel})
	edgeKind := rapid.SampledFrom([]loop.EdgeKind{loop.OnOutcome, loop.OnExitZero, loop.OnNext, loop.OnCap, loop.OnHuman, loop.OnItem, loop.OnDone})
	l := &loop.Loop{Entry: "n0"}
	for i := range count {
		n := &loop.Node{ID: fmt.Sprint("n", i), Kind: nodeKind.Draw(t, "type")}
		target := rapid.OneOf(rapid.IntRange(-1, count-1), rapid.IntRange(i-2, i+2), rapid.Just(i+1))
		for j := range rapid.IntRange(0, 5).Draw(t, "edges") {
			padding := strings.Repeat("x", rapid.IntRange(0, 12).Draw(t, "padding"))
			e := loop.Edge{Kind: edgeKind.Draw(t, "kind"), Label: fmt.Sprintf("e%d_%d%s.", i, j, padding)}
			if to := target.Draw(t, "to"); to >= 0 && to < count {
				e.To, e.Ask = fmt.Sprint("n", to), rapid.IntRange(0, 15).Draw(t, "ask") == 7
			}
			n.Edges = append(n.Edges, e)
		}
		n.Failed = n.Kind == loop.Stop && i%2 == 0
		l.Nodes = append(l.Nodes, n)
	}
	for _, n := range l.Nodes[:count] {
		for n.Kind == loop.Parallel && (n.Branches == nil || rapid.Bool().Draw(t, "branch")) {
			b := &loop.Node{ID: fmt.Sprint("n", len(l.Nodes)), Kind: loop.Prompt, Parent: n.ID}
			l.Nodes, n.Branches = append(l.Nodes, b), append(n.Branches, b.ID)
		}
	}
	return l
}

func TestEveryEdgeCanBeFollowed(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "200", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := f.Value.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		l := randomLoop(t)
		g := New(l)
		drawing := g.String()
		if again := New(l).String(); again != drawing {
			t.Fatalf("two drawings of one loop:\n%s\n%s", drawing, again)
		}
		s := sheet(strings.Split(drawing, "\n"))
		if slices.ContainsFunc(s, func(row string) bool { return len([]rune(row)) > g.width }) {
			t.Fatalf("want %d columns:\n%s", g.width, drawing)
		}
		for _, n := range l.Nodes {
			y := slices.IndexFunc(g.rows, func(r row) bool { return r.owner != nil && r.owner.node == n })
			x := g.stemX(&g.rows[y])
			if s.nodeAt(x, y) != n.ID || n.Parent != "" && s.parallel(x-2, y) != n.Parent {
				t.Fatalf("%s is not in its place in\n%s", n.ID, drawing)
			}
			for _, e := range n.Edges {
				if from, to := s.follow(e.Label); from != n.ID || to != e.To {
					t.Fatalf("%s goes from %q to %q, not from %q to %q, in\n%s", e.Label, from, to, n.ID, e.To, drawing)
				}
			}
		}
	})
}

// sheet is a drawing as a reader has it: only its cells.
type sheet []string

const lost = "nowhere"

func (s sheet) at(x, y int) rune {
	if y < 0 || y >= len(s) || x < 0 || x >= len([]rune(s[y])) {
		return ' '
	}
	return []rune(s[y])[x]
}

func (s sheet) nodeAt(x, y int) string {
	if !strings.ContainsRune("○□◇◎⊗≡⇉⊕↶⊘", s.at(x, y)) {
		return lost
	}
	return strings.Fields(string([]rune(s[y])[x:]))[1]
}

// parallel climbs the bracket of a branch to its parallel.
func (s sheet) parallel(x, y int) string {
	for y--; s.at(x, y) == '╟'; y-- {
	}
	return s.nodeAt(x-2, y)
}

// follow finds a label and returns the nodes at both ends of its edge.
func (s sheet) follow(label string) (from, to string) {
	y := slices.IndexFunc(s, func(row string) bool { return strings.Contains(row, label) })
	if y < 0 {
		return lost, lost
	}
	// Every label begins with an e and ends with a dot.
	start, end := slices.Index([]rune(s[y]), 'e'), len([]rune(strings.TrimRight(s[y], " ─│┤╯")))-1
	x := start - 2
	switch s.at(x, y) {
	case '╌':
		words := strings.Fields(strings.TrimRight(s[y], " │"))
		return s.source(x-1, y), strings.TrimSuffix(words[len(words)-1], "park")
	case '─':
		return s.source(x-1, y), s.target(end+2, y, 1, 0)
	case '┤', '╯':
		return s.source(x, y), s.target(x-1, y, -1, 0)
	case '╮':
		return s.source(x, y), s.target(x, y+1, 0, 1)
	}
	return s.source(x, y), s.target(x, y, 0, 1)
}

// source climbs a stem to its node.
func (s sheet) source(x, y int) string {
	for first := true; ; first = false {
		switch r := s.at(x, y); {
		case r == '╮' && s.at(x-1, y) == '─':
			for x--; s.at(x, y) == '─'; x-- {
			}
		case !strings.ContainsRune("│├┤", r) && (!first || !strings.ContainsRune("╰╯▼", r)):
			return s.nodeAt(x, y)
		}
		y--
	}
}

// target walks along a line to its arrowhead. Lanes run up at the right and down at the left.
func (s sheet) target(x, y, dx, dy int) string {
	for ; ; x, y = x+dx, y+dy {
		switch r := s.at(x, y); {
		case r == '│', r == '─' && dx != 0, r == '┤' && dy < 0, r == '├' && dy > 0:
		case dx > 0 && (r == '╯' || r == '┤'):
			dx, dy = 0, -1
		case dx < 0 && (r == '╭' || r == '├'):
			dx, dy = 0, 1
		case dy < 0 && r == '╮':
			dx, dy = -1, 0
		case dy > 0 && r == '╰':
			dx, dy = 1, 0
		case dy > 0 && r == '▼':
			return s.nodeAt(x, y+1)
		case dx > 0 && r == '▶':
			return s.nodeAt(x+2, y)
		case dx < 0 && r == '◀':
			for x > 0 && s.nodeAt(x, y) == lost {
				x--
			}
			return s.nodeAt(x, y)
		default:
			return lost
		}
	}
}
