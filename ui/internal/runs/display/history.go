package display

import (
	"fmt"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// History returns what the graph shows of the recorded runs of a loop, which may be a sketch or nil.
func History(stats engine.LoopStats, l *loop.Loop) graph.Overlay {
	o := graph.Overlay{Nodes: map[string]graph.NodeStatus{}, Caption: historyCaption(stats)}
	if l == nil {
		return o
	}
	for _, n := range l.Nodes {
		if s, visited := stats.Nodes[n.ID]; visited {
			o.Nodes[n.ID] = nodeHistory(s, n.Kind)
		}
	}
	return o
}

func nodeHistory(s engine.NodeStats, kind loop.Kind) graph.NodeStatus {
	status := graph.NodeStatus{Detail: fmt.Sprintf("%d×", s.Visits)}
	if s.Failures > 0 {
		status.Detail += fmt.Sprintf(" %d✗", s.Failures)
	}
	status.Figures = nodeTotal{
		time: s.MedianTime, timed: s.WorstTime > 0 || kind == loop.Command,
		cost: engine.Usage{CostUSD: s.MedianCost, CostUnknown: s.CostUnknown},
	}.String()
	return status
}

func historyCaption(stats engine.LoopStats) string {
	runs, legend := "No runs of this loop yet", ""
	if stats.Runs > 0 {
		runs, legend = "History of "+widget.Count(stats.Runs, "run"), "visits×, failures✗, medians"
	}
	if stats.Unreadable > 0 {
		runs += fmt.Sprintf(" (%d unreadable)", stats.Unreadable)
	}
	return Join(": ", runs, legend)
}
