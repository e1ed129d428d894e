package engine

import (
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func TestTheFiguresOfNodes(t *testing.T) {
	s := &State{Fork: &machine.Fork{Visit: 2}}
	add := func(node string, kind loop.Kind, endsAt, busy time.Duration, cost float64) *Visit {
		v := &Visit{Index: len(s.Visits) + 1, Node: node, Kind: kind, Busy: busy, Usage: Usage{CostUSD: cost}}
		if endsAt > 0 {
			v.EndedAt = time.Unix(0, 0).Add(endsAt)
		}
		s.Visits = append(s.Visits, v)
		return v
	}
	add("ask", loop.Prompt, 1, 999, 999) // The fork took this visit over.
	add("ask", loop.Prompt, 2, 10, 4)
	add("ask", loop.Prompt, 3, 90, 1).Exit = new(1)
	add("ask", loop.Prompt, 4, 20, 2).Usage.CostUnknown = true
	add("gate", loop.Gate, 5, 0, 0).Outcome = loop.Reject
	add("gate", loop.Gate, 6, 0, 0).Outcome = loop.Approve
	both := add("both", loop.Parallel, 200, 0, 0)
	add("left", loop.Prompt, 130, 30, 1).Parent = both.Index
	add("right", loop.Prompt, 150, 40, 2).Parent = both.Index
	late, unused := add("late", loop.Prompt, 200, 10, 4), add("unused", loop.Prompt, 200, 0, 0)
	late.Parent, late.Outcome, unused.Parent, unused.Outcome = both.Index, Cancelled, both.Index, Skipped
	add("left", loop.Prompt, 300, 10, 2)
	add("ask", loop.Prompt, 0, 500, 8)

	want := map[string]NodeStats{
		"ask":   {Visits: 4, Failures: 1, MedianTime: 20, WorstTime: 90, TotalCost: 15, MedianCost: 2, CostUnknown: true},
		"gate":  {Visits: 2, Failures: 1},
		"both":  {Visits: 1, MedianTime: 60, WorstTime: 60, TotalCost: 7, MedianCost: 7},
		"left":  {Visits: 2, MedianTime: 20, WorstTime: 30, TotalCost: 3, MedianCost: 1.5},
		"right": {Visits: 1, MedianTime: 40, WorstTime: 40, TotalCost: 2, MedianCost: 2},
		"late":  {Visits: 1, TotalCost: 4},
	}
	samples := map[string][]visitSample{}
	addSamples(samples, s)
	if len(samples) != len(want) {
		t.Errorf("got the nodes %v", samples)
	}
	for id, want := range want {
		if got := summarize(samples[id]); got != want {
			t.Errorf("%s: got %+v, want %+v", id, got, want)
		}
	}
}
