package graph_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
)

func shipText(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("diagram/testdata/ship.loop.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func sketch(t testing.TB, text string) *loop.Loop {
	t.Helper()
	l, problems := loop.Sketch("/a.loop.yaml", []byte(text), loop.Options{})
	if l == nil {
		t.Fatal(problems)
	}
	return l
}

func TestTheLevelFitsThePaneUntilTheUserChooses(t *testing.T) {
	const card, fact = "║ ◇ plan-ok", "Is this plan right?"
	d := open(t, sketch(t, shipText(t)), 140, 80)
	d.shows(card)
	for _, step := range []struct {
		height       int
		key          string
		cards, facts bool
	}{{36, "", false, true}, {20, "", false, false}, {20, "+", false, true}, {20, "+", true, true}, {36, "", true, true}, {36, "=", false, true}, {80, "-", false, true}} {
		d.SetRect(1, 1, 140, step.height)
		d.press(strings.Fields(step.key)...)
		if text := d.text(); strings.Contains(text, card) != step.cards || strings.Contains(text, fact) != step.facts {
			t.Fatalf("after %+v it shows%s", step, text)
		}
	}
}

func TestTypingMovesNoNode(t *testing.T) {
	text := shipText(t)
	names := []string{"○ plan", "◇ plan-ok", "≡ tasks", "□ unit", "○ fix", "□ revert", "◇ final", "◎ done"}
	for _, size := range [][2]int{{78, 20}, {70, 44}, {140, 40}, {220, 80}} {
		for _, after := range []string{"label: Is this", "cmd: ./test", "needs-decisions", "Mend this", "route: verdict\n    outcomes: { approve"} {
			d := open(t, sketch(t, text), size[0], size[1])
			places := func() (all []int) {
				for _, name := range names {
					x, y := d.find(name)
					all = append(all, x, y)
				}
				return all
			}
			want := places()
			for _, typed := range []int{1, 9, 90} {
				d.load(sketch(t, strings.Replace(text, after, after+strings.Repeat("w", typed), 1)))
				if got := places(); !slices.Equal(got, want) {
					t.Fatalf("typing after %q moved %v to %v in%s", after, want, got, d.text())
				}
			}
		}
	}
}

func TestTheSelectedNodeStaysWhileOthersComeAndGo(t *testing.T) {
	text := shipText(t)
	for _, size := range [][2]int{{78, 12}, {70, 44}, {140, 30}, {220, 90}} {
		d := open(t, sketch(t, text), size[0], size[1])
		d.Select("lint")
		wantX, wantY := d.find("□ lint")
		for _, edit := range [][2]string{
			{"reject: plan\n", "reject: pl\n"},
			{"next: tasks }\n  tasks", "next: more }\n  more: { type: command, cmd: ls, next: tasks }\n  tasks"},
			{"entry: plan", "entry: list"},
			{"", ""},
		} {
			d.load(sketch(t, strings.Replace(text, edit[0], edit[1], 1)))
			if x, y := d.find("□ lint"); x != wantX || y != wantY {
				t.Fatalf("%q moved it from %d,%d to %d,%d in%s", edit[1], wantX, wantY, x, y, d.text())
			}
			d.SetRect(1, 1, size[0], size[1]-len(edit[1])%2) // The list of problems takes a row, or gives it back.
		}
	}
}

func TestGhostsAndProblemsAreMarked(t *testing.T) {
	d := open(t, sketch(t, strings.Replace(shipText(t), "reject: polish", "reject: shine", 1)), 140, 44)
	d.SetProblems(map[string]loop.Severity{"final": loop.Error, "unit": loop.Warning})
	for _, want := range []string{"◌ shine       not defined", "◇ final ! error", "□ unit ! warning", "○ polish unreachable"} {
		d.shows(want)
	}
	d.click("shine")
	if d.Selected() != "shine" || !d.IsGhost("shine") || d.IsGhost("final") {
		t.Errorf("%q is selected", d.Selected())
	}
}

func TestAClickChoosesAnEdgeAtEveryLevel(t *testing.T) {
	for _, height := range []int{20, 40, 80} {
		d := open(t, sketch(t, shipText(t)), 140, height)
		for label, want := range map[string]graph.Edge{
			"rework": {From: "review", Label: "rework", To: "fix"},
			"fails":  {From: "unit", Label: "exit_non_zero", To: "fix"},
			"at cap": {From: "fix", Label: "on_cap", To: "revert"},
			"done":   {From: "tasks", Label: "done", To: "final"},
		} {
			d.click(label)
			d.load(sketch(t, shipText(t)))
			if got, ok := d.SelectedEdge(); !ok || got != want || d.Selected() != want.From {
				t.Errorf("a click on %s chose %v in%s", label, got, d.text())
			}
		}
	}
}

func TestAWireThatLeavesThePaneNamesItsTarget(t *testing.T) {
	d := open(t, line(12), 60, 6)
	d.Select("step-11.")
	d.shows("↑ step-0.")
}

// BenchmarkEditToGraph goes from a loop's text to the pane's cells.
func BenchmarkEditToGraph(b *testing.B) {
	for _, nodes := range []int{200, 2000} {
		var text strings.Builder
		text.WriteString("name: big\ndefaults: { agent: claude, on_error: park }\nentry: test-0\nnodes:\n")
		for i := range nodes / 4 {
			fmt.Fprintf(&text, `  test-%[1]d: { type: command, cmd: make test, on: { exit_0: review-%[1]d, exit_non_zero: fix-%[1]d } }
  fix-%[1]d: { type: prompt, prompt: Mend it., max_visits: 3, next: test-%[1]d }
  review-%[1]d: { type: prompt, prompt: Review it., route: verdict, outcomes: { good: gate-%[1]d, poor: fix-%[1]d } }
  gate-%[1]d: { type: gate, on: { approve: test-%[2]d, reject: test-%[1]d } }
`, i, i+1)
		}
		fmt.Fprintf(&text, "  test-%d: { type: stop }\n", nodes/4)
		l := sketch(b, text.String())
		for _, level := range []string{"fit", "cards"} {
			d := open(b, l, 140, 40)
			if level == "cards" {
				d.press("+")
			}
			b.Run(fmt.Sprintf("%d/%s/whole", nodes, level), func(b *testing.B) {
				for b.Loop() {
					d.load(sketch(b, text.String()))
					d.Draw(d.screen)
				}
			})
			b.Run(fmt.Sprintf("%d/%s/drawing", nodes, level), func(b *testing.B) {
				for b.Loop() {
					d.load(l)
					d.Draw(d.screen)
				}
			})
		}
	}
}
