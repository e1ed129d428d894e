package edit

import (
	"encoding/json"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
)

func TestProblemsMarkTheirOwnNodes(t *testing.T) {
	const template = `templates: {t: {params: [n, to], nodes: {"s-{{n}}": {type: command, cmd: x, next: "{{to}}"}}}}` + "\n"
	for _, c := range []struct{ file, text, want string }{
		{"a.loop.yaml", "nodes: {a: {type: stop}, b: {type: command}, c: {type: stop}}", "b:error"},
		{"a.loop.yaml", "nodes:\n  a: {type: stop}\n  b:\n", "b:error"},
		{"a.loop.yaml", "nodes:\n  a:\n    type: command\n    cmd:\n  b: {type: stop}", "a:error"},
		{"a.loop.yaml", "name: a\nentry: a\nnodes: {a: {type: stop}, b: {type: stop}}", "b:warning"},
		{"a.loop.yaml", "defaults: {on_error: nowhere}\nnodes: {a: {type: command, cmd: x}}", ""},
		{"a.loop.yaml", template + "instances: [{template: t, vars: {n: 1, to: s-2}}, {template: t, vars: {n: 2, to: nowhere}}]", "s-2:error"},
		{"a.loop.json", `{"gates": {"g": {}}, "stops": {"s": {}}, "machine": {"g.approve": "s", "g.reject": "nowhere"}}`, "g:error"},
	} {
		marks := nodeProblems(loop.Sketch(c.file, []byte(c.text), loop.Options{}))
		var got []string
		for _, id := range slices.Sorted(maps.Keys(marks)) {
			got = append(got, id+":"+string(marks[id]))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s\nmarks %q, want %q", c.text, got, c.want)
		}
	}
}

// TestWhateverIsTypedCanBeDrawn types and damages each example. It draws every prefix that ends at a line or at a colon,
// and a sample of the others; with LOOPDESK_EVERY_PREFIX set, it draws them all.
func TestWhateverIsTypedCanBeDrawn(t *testing.T) {
	screen := tcell.NewSimulationScreen("")
	if err := screen.Init(); err != nil {
		t.Fatal(err)
	}
	defer screen.Fini()
	screen.SetSize(100, 30)
	theme, err := themes.Load(themes.Names()[0])
	if err != nil {
		t.Fatal(err)
	}
	random, everyPrefix := rand.New(rand.NewPCG(19, 1)), os.Getenv("LOOPDESK_EVERY_PREFIX") != ""
	for _, path := range exampleLoops(t) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		text, pane := string(data), graph.New(theme)
		whole, _ := loop.Parse(path, data, loop.Options{})
		if sketch := drawSketch(t, screen, pane, path, text); whole == nil || sketch.IsSketch() || exportedFields(t, sketch) != exportedFields(t, whole) {
			t.Fatalf("the sketch of %s is not its loop", path)
		}
		for end := range len(text) {
			if everyPrefix || text[end] == '\n' || strings.HasSuffix(text[:end], ":") || random.IntN(40) == 0 {
				drawSketch(t, screen, pane, path, text[:end])
			}
		}
		for range 60 {
			damaged := text
			for range 1 + random.IntN(4) {
				damaged = damage(random, damaged)
			}
			drawSketch(t, screen, pane, path, damaged)
			if _, found := loop.Sketch(path, []byte(damaged), loop.Options{}); !reflect.DeepEqual(found, diagnosticsOf(path, damaged)) {
				t.Fatalf("Sketch and Parse report different problems in:\n%s", damaged)
			}
		}
	}
}

// exportedFields gives a loop in a form that can be compared. The loop itself holds functions, such as its patterns.
func exportedFields(t *testing.T, l *loop.Loop) string {
	t.Helper()
	data, err := json.Marshal(l)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func diagnosticsOf(path, text string) []loop.Diagnostic {
	_, found := loop.Parse(path, []byte(text), loop.Options{})
	return found
}

func exampleLoops(t *testing.T) (paths []string) {
	t.Helper()
	err := filepath.WalkDir("../../../examples", func(path string, entry fs.DirEntry, err error) error {
		// A preset is no loop until its values are filled in.
		if err == nil && strings.Contains(entry.Name(), "loop.") && !strings.Contains(path, "presets") {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil || len(paths) == 0 {
		t.Fatalf("found the examples %v: %v", paths, err)
	}
	return paths
}

// damage drops or copies a line, or replaces a word. These mostly leave the YAML readable, unlike random bytes.
func damage(random *rand.Rand, text string) string {
	lines := strings.SplitAfter(text, "\n")
	at, other := random.IntN(len(lines)), lines[random.IntN(len(lines))]
	isBreak := func(r rune) bool { return strings.ContainsRune(" \n:,[]{}", r) }
	words := strings.FieldsFunc(lines[at], isBreak)
	switch choice := random.IntN(5); {
	case choice == 0:
		lines[at] = ""
	case choice == 1 || len(words) == 0:
		lines[at] += other
	default:
		others := append(strings.FieldsFunc(other, isBreak), "", "''", "[]", "{}", "park", "each", "parallel", "subloop", "if", `"界\e\n"`)
		lines[at] = strings.Replace(lines[at], words[random.IntN(len(words))], others[random.IntN(len(others))], 1)
	}
	return strings.Join(lines, "")
}

// drawSketch shows a text as the workspace does, and fails the test with that text if anything panics.
func drawSketch(t *testing.T, screen tcell.Screen, pane *graph.Pane, path, text string) *loop.Loop {
	t.Helper()
	drawn := false
	defer func() {
		if !drawn {
			t.Logf("the text was:\n%s", text)
		}
	}()
	sketch, found := loop.Sketch(path, []byte(text), loop.Options{})
	failed := slices.ContainsFunc(found, func(d loop.Diagnostic) bool { return d.Severity == loop.Error })
	unreadable := slices.ContainsFunc(found, func(d loop.Diagnostic) bool {
		return slices.Contains([]string{"syntax", "bad-encoding", "colon-in-value"}, d.Code)
	})
	if sketch == nil && !unreadable || sketch != nil && sketch.IsSketch() != failed {
		t.Fatalf("got the loop %+v with the problems %+v", sketch, found)
	}
	if sketch != nil {
		pane.Show(pane.Preparer()(sketch))
		pane.SetProblems(nodeProblems(sketch, found))
		pane.SetRect(0, 0, 100, 30)
		pane.Draw(screen)
	}
	drawn = true
	return sketch
}
