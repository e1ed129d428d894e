package stats

import (
	"slices"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
)

func TestHintsPointAtTheNodeThatStandsOut(t *testing.T) {
	rows := []Row{
		{Node: "all", Type: loop.Parallel, Visits: 10, Failures: 9, MedianSeconds: 900, CostUSD: 9},
		{Node: "old", Gone: true, Visits: 10, Failures: 10},
		{Node: "work", Type: loop.Prompt, Visits: 10, MedianSeconds: 30, WorstSeconds: 600, CostUSD: 3},
		{Node: "test", Type: loop.Command, Visits: 10, Failures: 4, MedianSeconds: 90, WorstSeconds: 100},
		{Node: "rescue", Type: loop.Prompt},
	}
	var got []string
	for _, hint := range hints(rows, 10) {
		got = append(got, hint.Kind+" "+hint.Node)
	}
	if want := []string{"failures test", "cost work", "time test", "uneven work", "unvisited rescue"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	quick := []Row{{Node: "test", Visits: 3, Failures: 1, MedianSeconds: 0.01, WorstSeconds: 1}, {Node: "rescue"}}
	if got := hints(quick, 1); len(got) > 0 {
		t.Errorf("one quick run gives %v", got)
	}
}
