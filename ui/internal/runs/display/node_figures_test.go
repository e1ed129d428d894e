package display

import (
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func TestANodeShowsTheSumOfItsVisits(t *testing.T) {
	ended := time.Now()
	visits := []*engine.Visit{
		{Node: "fix", Kind: loop.Prompt, Busy: time.Minute, Usage: engine.Usage{CostUSD: 0.25}},
		{Node: "fix", Kind: loop.Prompt, Busy: 130 * time.Second, Usage: engine.Usage{CostUSD: 0.17}},
		{Node: "test", Kind: loop.Command},
		{Node: "gate", Kind: loop.Gate},
		{Node: "both", Kind: loop.Parallel},
		{Node: "left", Kind: loop.Prompt, Parent: 5, Busy: 5 * time.Second, Usage: engine.Usage{CostUSD: 1}},
		{Node: "right", Kind: loop.Prompt, Parent: 5, Busy: 9 * time.Second, Usage: engine.Usage{CostUnknown: true}},
		{Node: "unused", Kind: loop.Command, Parent: 5, Outcome: engine.Skipped},
		{Node: "items", Kind: loop.Subloop, StartedAt: ended.Add(-time.Hour), Usage: engine.Usage{CostUSD: 2}},
		{Node: "items.resolve", Kind: loop.Prompt, Parent: 9, Usage: engine.Usage{CostUSD: 0.5}},
	}
	for i, v := range visits {
		v.Index, v.EndedAt = i+1, ended
	}
	totals := nodeTotals(engine.Snapshot{State: &engine.State{Visits: visits}})
	for id, want := range map[string]string{
		"fix": "3m10s · $0.42", "test": "0s", "gate": "", "unused": "", "never": "",
		"both": "9s · ≥$1.00", "right": "9s · cost unknown", "items": "1h00m · $2.50",
	} {
		if got := totals[id].String(); got != want {
			t.Errorf("%s shows %q, want %q", id, got, want)
		}
	}
}

func TestANodesTimeCountsUpOnlyWhileItWorks(t *testing.T) {
	now := time.Now()
	began := now.Add(-2 * time.Hour)
	for _, kind := range []loop.Kind{loop.Command, loop.Subloop} {
		state := &engine.State{UpdatedAt: began, Visits: []*engine.Visit{
			{Index: 1, Node: "a", Kind: kind, StartedAt: began.Add(-time.Hour), EndedAt: began, Busy: time.Hour},
			{Index: 2, Node: "a", Kind: kind, StartedAt: began, CallStartedAt: began},
		}}
		for driven, want := range map[bool]time.Duration{true: 3 * time.Hour, false: time.Hour} {
			if got := nodeTotals(engine.Snapshot{State: state, Driven: driven})["a"].time.Round(time.Hour); got != want {
				t.Errorf("a %s, driven %t: got %s, want %s", kind, driven, got, want)
			}
		}
	}
}

func TestHistoryShowsMediansOfTheNodesThatTheLoopStillHas(t *testing.T) {
	l, _ := loop.Sketch("a.loop.yaml", []byte("nodes: {fix: {type: prompt}, ok: {type: gate}, new: {type: stop}}"), loop.Options{})
	o := History(engine.LoopStats{Runs: 3, Unreadable: 1, Nodes: map[string]engine.NodeStats{
		"fix":  {Visits: 7, Failures: 2, MedianTime: time.Minute, WorstTime: time.Hour, MedianCost: 0.4, TotalCost: 9, CostUnknown: true},
		"ok":   {Visits: 3},
		"gone": {Visits: 1},
	}}, l)
	fix, gate := o.Nodes["fix"], o.Nodes["ok"]
	if len(o.Nodes) != 2 || fix.Detail != "7× 2✗" || fix.Figures != "1m00s · ≥$0.40" || gate.Detail != "3×" || gate.Figures != "" {
		t.Errorf("got %+v", o.Nodes)
	}
	if want := "History of 3 runs (1 unreadable): visits×, failures✗, medians"; o.Caption != want {
		t.Errorf("got the caption %q, want %q", o.Caption, want)
	}
}
