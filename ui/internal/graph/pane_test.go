package graph_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
)

// desk is a pane one cell in from each edge of a simulated screen.
type desk struct {
	*graph.Pane
	t      testing.TB
	screen tcell.SimulationScreen
}

func open(t testing.TB, l *loop.Loop, width, height int) desk {
	t.Helper()
	theme, err := themes.Load("dark")
	if err != nil {
		t.Fatal(err)
	}
	d := desk{graph.New(theme), t, tcell.NewSimulationScreen("")}
	if err := d.screen.Init(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.screen.Fini)
	d.screen.SetSize(width+2, height+2)
	d.SetRect(1, 1, width, height)
	d.load(l)
	return d
}

// text draws the pane and returns its rows. Nothing may be drawn outside it.
func (d desk) text() string {
	d.t.Helper()
	d.screen.Clear()
	d.Draw(d.screen)
	width, height := d.screen.Size()
	var rows []string
	for y := range height {
		var row strings.Builder
		for x := range width {
			cell, _, _ := d.screen.Get(x, y)
			if d.InRect(x, y) {
				row.WriteString(cell)
			} else if cell != " " {
				d.t.Errorf("%q is outside the pane, at %d,%d", cell, x, y)
			}
		}
		rows = append(rows, strings.TrimRight(row.String(), " "))
	}
	return strings.TrimRight(strings.Join(rows, "\n"), "\n")
}

func (d desk) shows(want string) {
	d.t.Helper()
	if got := d.text(); !strings.Contains(got, want) {
		d.t.Errorf("want %s\nin%s", want, got)
	}
}

func (d desk) load(l *loop.Loop) { d.Show(d.Preparer()(l)) }

func (d desk) press(keys ...string) {
	d.t.Helper()
	for _, key := range keys {
		a, ok := d.Actions("Graph").Find(key, "Graph")
		if !ok || a.DisabledReason() != "" {
			d.t.Fatalf("%s does nothing: %s", key, a.DisabledReason())
		}
		a.Do()
	}
}

func (d desk) mouse(action tview.MouseAction, y int) { d.mouseAt(action, 3, y) }

func (d desk) mouseAt(action tview.MouseAction, x, y int) {
	d.MouseHandler()(action, tcell.NewEventMouse(x, y, 0, 0), func(tview.Primitive) {})
}

// find returns the place on the screen at which a text first appears.
func (d desk) find(text string) (x, y int) {
	d.t.Helper()
	before, _, found := strings.Cut(d.text(), text)
	if !found {
		d.t.Fatalf("want %s\nin%s", text, d.text())
	}
	rows := strings.Split(before, "\n")
	return 1 + len([]rune(rows[len(rows)-1])), len(rows) - 1
}

func (d desk) click(text string) {
	d.t.Helper()
	x, y := d.find(text)
	d.mouseAt(tview.MouseLeftDown, x, y)
}

func line(count int) *loop.Loop {
	l := &loop.Loop{Entry: "step-0."}
	for i := range count {
		next := loop.Edge{Kind: loop.OnNext, Label: "next", To: fmt.Sprintf("step-%d.", (i+1)%count)}
		l.Nodes = append(l.Nodes, &loop.Node{ID: fmt.Sprintf("step-%d.", i), Kind: loop.Prompt, Edges: []loop.Edge{next}})
	}
	return l
}

func testAndFix() *loop.Loop {
	return &loop.Loop{Entry: "test", Nodes: []*loop.Node{
		{ID: "test", Kind: loop.Command, Edges: []loop.Edge{
			{Kind: loop.OnExitZero, Label: "exit_0", To: "done"},
			{Kind: loop.OnExitNonZero, Label: "exit_non_zero", To: "fix"},
		}},
		{ID: "fix", Kind: loop.Prompt, Edges: []loop.Edge{{Kind: loop.OnNext, Label: "next", To: "test"}}},
		{ID: "done", Kind: loop.Stop},
	}}
}

func TestARunShowsWithoutColour(t *testing.T) {
	d := open(t, testAndFix(), 31, 10)
	d.SetOverlay(graph.Overlay{
		Nodes: map[string]graph.NodeStatus{
			"test": {State: graph.Active, Visits: 2, Count: 2, Cap: 5, Detail: "14s"},
			"fix":  {State: graph.Done, Visits: 1, Count: 1, Cap: 5, Detail: "[red]\x1b"},
			"done": {Breakpoint: true},
		},
		Taken: map[graph.Edge]bool{{From: "test", Label: "exit_non_zero"}: true, {From: "fix", Label: "next", To: "test"}: true},
	})
	d.shows(`
     ▶ test 2/5 14s ◀━━━━━━┓
     ┡╍╍┓ fails            ┃
     │  ✓ fix [red]␛ ━━━━━━┛
     │ ok
    ●◎ done`)
}

func TestOnlyTheUsersSelectionIsReported(t *testing.T) {
	d := open(t, testAndFix(), 40, 10)
	var picked []string
	d.OnSelect = func(id string) { picked = append(picked, id) }
	d.Select("fix")
	d.press("Down", "Home")
	d.click("fix")
	d.mouse(tview.MouseLeftDown, 10)
	if want := []string{"done", "test", "fix"}; !slices.Equal(picked, want) || d.Selected() != "fix" {
		t.Errorf("picked %v and %q is selected; want %v", picked, d.Selected(), want)
	}
	d.load(line(2))
	if d.Selected() != "" {
		t.Errorf("%q is gone, yet selected", d.Selected())
	}
}

func TestTheViewFollowsUntilTheUserScrolls(t *testing.T) {
	d := open(t, line(100), 40, 8)
	d.Select("step-70.")
	d.shows("step-70.")
	at := func(id string) graph.Overlay {
		return graph.Overlay{Nodes: map[string]graph.NodeStatus{id: {State: graph.Waiting}}}
	}
	d.SetOverlay(at("step-20."))
	d.shows("◆ step-20.")
	d.press("PgDn")
	d.mouse(tview.MouseScrollDown, 2)
	d.SetOverlay(at("step-20."))
	d.Select("step-70.")
	d.shows("step-30.")
	d.SetOverlay(at("step-21."))
	d.shows("◆ step-21.")
	d.press("End")
	d.shows("step-99.")
	d.load(line(2))
	d.shows("step-0.")
}

func TestANarrowPaneScrollsSideways(t *testing.T) {
	d := open(t, testAndFix(), 20, 10)
	d.shows("─›")
	d.press("Shift-Right", "Shift-Right", "Shift-Right")
	d.shows("\n □ test ◀─────────╮")
}

func TestABrokenTextIsSaid(t *testing.T) {
	d := open(t, nil, 36, 5)
	d.shows("No nodes yet.")
	d.SetStale(true)
	d.shows("Fix the errors")
	d.load(line(9))
	d.shows("step-0.")
	d.shows("last good graph")
}

func TestTinyPanesKeepToTheirCells(t *testing.T) {
	for size := range 25 {
		d := open(t, line(9), size/5, size%5)
		d.SetStale(size%2 == 0)
		d.press("End", "Shift-Right", "PgUp", "Up")
		d.text()
		if d.Selected() != "step-7." {
			t.Errorf("%q is selected", d.Selected())
		}
	}
}
