package graph_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
)

// stages returns a chain of instances, each a test with its fix.
func stages(count int) *loop.Loop {
	l := &loop.Loop{Entry: "test-0"}
	for i := range count {
		in, test, fix := &loop.Instance{Template: "green", Index: i + 1}, fmt.Sprint("test-", i), fmt.Sprint("fix-", i)
		l.Nodes = append(l.Nodes,
			&loop.Node{ID: test, Kind: loop.Command, Instance: in, Edges: []loop.Edge{
				{Kind: loop.OnExitZero, Label: "exit_0", To: fmt.Sprint("test-", i+1)},
				{Kind: loop.OnExitNonZero, Label: "exit_non_zero", To: fix},
				{Kind: loop.OnCap, Label: "on_cap"},
			}},
			&loop.Node{ID: fix, Kind: loop.Prompt, Instance: in, Edges: []loop.Edge{{Kind: loop.OnNext, Label: "next", To: test}, {Kind: loop.OnCap, Label: "on_cap"}}})
	}
	l.Nodes = append(l.Nodes, &loop.Node{ID: fmt.Sprint("test-", count), Kind: loop.Stop})
	return l
}

func TestKeysTravelAlongEdges(t *testing.T) {
	for keys, want := range map[string]string{
		"Right":                              "done",
		"Right Left":                         "test",
		"Tab Right":                          "fix",
		"Tab Tab Right":                      "done",
		"Tab Right Right Left Left":          "test",
		"Left":                               "fix",
		"Tab Down Right":                     "test",
		"End Shift-Tab Left Shift-Tab Left":  "fix",
		"Tab Right Right Shift-Tab Tab Left": "fix",
	} {
		d := open(t, testAndFix(), 40, 10)
		d.Select("test")
		d.press(strings.Fields(keys)...)
		if d.Selected() != want {
			t.Errorf("%s ends at %s, not %s", keys, d.Selected(), want)
		}
	}
	d := open(t, testAndFix(), 40, 10)
	d.press("Home", "Tab")
	d.shows("Out 1/2: exit_non_zero → fix")
}

func TestOnlyALargeLoopStartsFolded(t *testing.T) {
	open(t, stages(3), 50, 20).shows("○ fix-0")
	open(t, stages(100), 50, 20).shows("⊞ test-0 +1")
}

func TestFoldsOutlastAnEditAndALayoutInFlight(t *testing.T) {
	d := open(t, stages(100), 50, 20)
	inFlight := d.Preparer()(stages(101))
	d.Select("fix-70")
	d.press("z")
	d.Show(inFlight)
	d.shows("○ fix-70")
	d.shows("⊞ test-69 +1")
	d.press("Z")
	if d.Folded("fix-3") {
		t.Error("Z left a fold")
	}
	d.press("Z")
	d.shows("⊞ test-70 +1")
}

func TestAFoldShowsTheRunInsideIt(t *testing.T) {
	d := open(t, stages(100), 50, 20)
	d.SetOverlay(graph.Overlay{
		Nodes: map[string]graph.NodeStatus{
			"test-79": {State: graph.Done},
			"test-80": {State: graph.Failed},
			"fix-80":  {State: graph.Active, Visits: 2, Count: 2, Cap: 5},
		},
		Taken: map[graph.Edge]bool{{From: "test-79", Label: "exit_0"}: true},
	})
	d.shows("✓ test-79 +1 1 of 2 ran")
	d.shows("▶ test-80 +1 fix-80 2/5")
	d.shows("┃ ok")
}

func TestTheMouseFoldsAndDragsTheBar(t *testing.T) {
	d := open(t, stages(100), 40, 20)
	d.click("⊞")
	d.shows("○ fix-0")
	d.mouseAt(tview.MouseLeftDown, 40, 19)
	d.shows("◎ test-100")
}

func TestAPathShowsWithoutColour(t *testing.T) {
	d := open(t, testAndFix(), 31, 7)
	d.SetPath([]loop.Step{
		{From: "test", Edge: "exit_non_zero", To: "fix"}, {From: "fix", Edge: "next", To: "test"}, {From: "test", Edge: "exit_0", To: "done"},
	})
	d.shows(`
     □ test #1 #3 ◀━━━━━━━━┓
     ┣━━┓ fails            ┃
     ┃  ○ fix #2 ━━━━━━━━━━┛
     ┃ ok
     ✗ done #4

 ✗ Path: … → fix → test → done`)
	d.SetPath(nil)
	d.shows("◎ done")
}

func TestTravelFollowsAShownPath(t *testing.T) {
	d := open(t, testAndFix(), 40, 10)
	d.SetPath([]loop.Step{{From: "test", Edge: "exit_non_zero", To: "fix"}})
	d.press("Home", "Right")
	if d.Selected() != "fix" {
		t.Errorf("went to %s", d.Selected())
	}
}
