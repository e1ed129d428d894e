package display

import (
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
)

func TestAnOpenVisitCountsItsCallAndShowsItsRequest(t *testing.T) {
	l, diagnostics := loop.Parse("a.loop.yaml", []byte("name: a\nentry: a\nnodes:\n  a: { type: prompt, agent: claude, prompt: hi, terminal: true }\n"), loop.Options{})
	if l == nil {
		t.Fatal(diagnostics)
	}
	snap := engine.Snapshot{Loop: l, Driven: true, State: &engine.State{
		Visits:   []*engine.Visit{{Index: 1, Node: "a", Kind: loop.Prompt, Usage: engine.Usage{CostUSD: 1}}},
		Requests: []engine.AgentRequest{{ID: 1, Visit: 1}},
	}}
	snap.Usage.CostUSD = 2
	counted := WithSpending(snap, map[int]engine.Usage{1: {CostUSD: 0.5}})
	if counted.Usage.CostUSD != 2.5 || counted.Visits[0].Usage.CostUSD != 1.5 || snap.Usage.CostUSD != 2 || snap.Visits[0].Usage.CostUSD != 1 {
		t.Errorf("counted %+v and %+v, and left %+v and %+v", counted.Usage, counted.Visits[0].Usage, snap.Usage, snap.Visits[0].Usage)
	}
	row := VisitRow(snap, snap.Visits[0], 50)
	if state, _ := visitState(snap, snap.Visits[0]); state != graph.Waiting || !strings.Contains(row[len(row)-1].Text, "asks") {
		t.Errorf("a visit that asks has the state %v and the row %v", state, row)
	}
}
