package board

import (
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

func TestTheCostIncludesTheMergeStepsOfThisVisitAlone(t *testing.T) {
	costing := func(index, child int, dollars float64) *engine.Visit {
		return &engine.Visit{Index: index, Child: child, Usage: engine.Usage{CostUSD: dollars}}
	}
	state := &engine.State{
		Visits:   []*engine.Visit{costing(1, 0, 1), costing(2, 1, 0.25), costing(3, 0, 4), costing(4, 2, 0.5)},
		Children: []*engine.Child{{Visit: 1}, {Visit: 3}},
	}
	for index, want := range map[int]string{1: "$1.25", 3: "$4.50"} {
		b := Board{snap: engine.Snapshot{State: state}, visit: state.Visit(index)}
		if got := b.spent().Cost(); got != want {
			t.Errorf("visit %d cost %s, want %s", index, got, want)
		}
	}
}
