package diagram

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/examples"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

var update = flag.Bool("update", false, "rewrite the golden drawings")

func unfolded(*loop.Instance) bool { return false }

func load(t *testing.T, path string) *loop.Loop {
	t.Helper()
	l, problems := loop.Load(path)
	if l == nil {
		t.Fatal(problems)
	}
	return l
}

const exampleDir = "../../../../examples"

func TestGoldenDrawings(t *testing.T) {
	for _, path := range []string{
		"testdata/ship.loop.yaml", exampleDir + "/triage-review.loop.yaml", exampleDir + "/epics.loop.yaml", exampleDir + "/backlog.loop.yaml",
	} {
		plan := NewPlan(load(t, path), unfolded)
		var got strings.Builder
		for _, size := range [][2]int{{int(Names), 77}, {int(Facts), 68}, {int(Facts), 137}, {int(Cards), 110}} {
			fmt.Fprintf(&got, "level %d, width %d\n\n%s\n", size[0], size[1], plan.Lay(Level(size[0]), size[1]))
		}
		golden := filepath.Join("testdata", strings.TrimSuffix(filepath.Base(path), "loop.yaml")+"txt")
		if *update {
			if err := os.WriteFile(golden, []byte(got.String()), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if want, err := os.ReadFile(golden); err != nil || got.String() != string(want) {
			t.Errorf("%s differs (%v); got\n%s", golden, err, &got)
		}
	}
}

func TestFifteenNodesFitASmallTerminal(t *testing.T) {
	const width, height = 77, 18 // what the pane has for its drawing in a window of 80×24
	d := NewPlan(load(t, "testdata/ship.loop.yaml"), unfolded).Fit(Cards, width, height)
	if d.Level != Names || d.Width() > width || d.Height() > height {
		t.Errorf("level %d takes %d×%d:\n%s", d.Level, d.Width(), d.Height(), d)
	}
}

// shippedLoops returns the paths of the examples, and of a loop from each preset.
func shippedLoops(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob(exampleDir + "/*.loop.yaml")
	if err != nil || len(paths) == 0 {
		t.Fatal("no examples: ", err)
	}
	for _, preset := range examples.Presets() {
		path, values := filepath.Join(t.TempDir(), preset.Name+".loop.yaml"), map[string]string{}
		for _, param := range preset.Params {
			if param.Default == "" {
				values[param.Name] = "claude,codex" // One preset wants a list of agents, and the others take any text.
			}
		}
		files, err := preset.Files(path, values)
		if err != nil {
			t.Fatal(err)
		}
		for name, text := range files {
			if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		paths = append(paths, path)
	}
	return paths
}

func TestExamplesAndPresetsKeepToTheWidth(t *testing.T) {
	for _, path := range shippedLoops(t) {
		l := load(t, path)
		for _, width := range []int{48, 77, 137, 217} {
			for level := Names; level <= Cards; level++ {
				d := NewPlan(l, unfolded).Lay(level, width)
				if err := check(l, d); err != nil || d.Width() > width {
					t.Errorf("%s in %d columns takes %d: %v\n%s", path, width, d.Width(), err, d)
				}
			}
		}
	}
}

func TestARunMovesNoLine(t *testing.T) {
	plan := NewPlan(load(t, "testdata/ship.loop.yaml"), unfolded)
	run := Look{Node: func(*Node) NodeLook { return NodeLook{Glyph: "✓", Status: "12× 2/3", Figures: "3m10s · $0.42"} }}
	for level := Names; level <= Cards; level++ {
		d := plan.Lay(level, 137)
		rest, running := strings.Split(d.Text(Look{}), "\n"), strings.Split(d.Text(run), "\n")
		if !strings.Contains(d.Text(run), "3m10s · $0.42") {
			t.Errorf("level %d has no figures:\n%s", level, d.Text(run))
		}
		for y := range d.Height() {
			before, after := sheet{[]rune(rest[y])}, sheet{[]rune(running[y])}
			for x := range d.Width() {
				c := d.at(point{x, y})
				inText := c != nil && (c.box != nil || c.tip != nil && c.points == left) // Such an arrowhead follows the text.
				if !inText && before.at(point{x, 0}) != after.at(point{x, 0}) {
					t.Fatalf("level %d differs at %d,%d:\n%s", level, x, y, d.Text(run))
				}
			}
		}
	}
}

func TestUsersTextStaysInItsCells(t *testing.T) {
	long := "a\x1b[2J\u202e" + strings.Repeat("長", 500)
	text := &loop.Template{Parts: []loop.Part{{Text: long}}}
	l := &loop.Loop{Entry: long, Nodes: []*loop.Node{
		{ID: long, Kind: loop.Prompt, Agent: long, Writes: long, Text: text, Edges: []loop.Edge{
			{Kind: loop.OnOutcome, Label: long, To: "b"}, {Kind: loop.OnStdout, Pattern: &loop.Pattern{Source: "A\nB"}, To: long + "!"},
		}},
		{ID: "b", Kind: loop.Gate, Label: long, Edges: []loop.Edge{{Kind: loop.OnDecision, Label: long, To: long}}},
	}}
	for level := Names; level <= Cards; level++ {
		drawing := NewPlan(l, unfolded).Lay(level, 80).String()
		for row := range strings.SplitSeq(drawing, "\n") {
			if paint.Width(row) > 80 || paint.Clean(row) != row {
				t.Errorf("%q leaves its cells in\n%s", row, drawing)
			}
		}
	}
}

func TestACapThatEndsTheRunIsNotSaidToPark(t *testing.T) {
	const text = `
name: a
entry: a
defaults: { on_error: park }
artifacts: { plan: { file: plan.md } }
nodes:
  a: { type: command, cmd: x, writes: plan, outcomes: { ok: b } }
  b: { type: command, cmd: x, next: c }
  c: { type: command, cmd: x, max_visits: 2, on_cap: abort, next: a }
`
	l, problems := loop.Parse("a.loop.yaml", []byte(text), loop.Options{})
	if l == nil {
		t.Fatal(problems)
	}
	drawn := NewPlan(l, unfolded).Lay(Facts, 100).String()
	if strings.Contains(drawn, "caps park") || !strings.Contains(drawn, "≤2×, then the run ends") {
		t.Errorf("got\n%s", drawn)
	}
}
