package display

import (
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func TestAVisitsTimeLeavesOutAStop(t *testing.T) {
	const text = `name: a
entry: p
nodes:
  p: { type: parallel, branches: [a, b, c], max: 2, terminal: true }
  a: { type: command, cmd: "true" }
  b: { type: command, cmd: "true" }
  c: { type: command, cmd: "true" }
`
	l, diagnostics := loop.Parse("a.loop.yaml", []byte(text), loop.Options{})
	if l == nil {
		t.Fatal(diagnostics)
	}
	now := time.Now()
	yesterday := now.Add(-24 * time.Hour)
	snap := engine.Snapshot{Loop: l, Driven: true, State: &engine.State{Visits: []*engine.Visit{
		{Index: 1, Node: "p", Kind: loop.Parallel, StartedAt: yesterday},
		{Index: 2, Parent: 1, Kind: loop.Command, StartedAt: yesterday, EndedAt: now, Busy: 3 * time.Hour},
		{Index: 3, Parent: 1, Kind: loop.Command, StartedAt: yesterday, EndedAt: now, Busy: 2 * time.Hour},
		{Index: 4, Parent: 1, Kind: loop.Command, StartedAt: yesterday, CallStartedAt: now.Add(-time.Hour), Busy: time.Hour},
	}}}
	for driven, hours := range map[bool][]time.Duration{true: {4, 3, 2, 2}, false: {3, 3, 2, 1}} {
		snap.Driven = driven
		for i, want := range hours {
			if got := Elapsed(snap, snap.Visits[i]).Round(time.Hour); got != want*time.Hour {
				t.Errorf("driven %t: visit %d took %s, want %d hours", driven, i+1, got, want)
			}
		}
	}
}
