package display

import (
	"fmt"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Overlay returns what the graph shows of a run.
func Overlay(snap engine.Snapshot) graph.Overlay {
	o := graph.Overlay{Nodes: map[string]graph.NodeStatus{}, Taken: map[graph.Edge]bool{}}
	totals := nodeTotals(snap)
	for _, node := range snap.Loop.Nodes {
		var status graph.NodeStatus
		if v := snap.Latest(node.ID); queued(snap, node) {
			status.Detail = "queued"
		} else if v != nil && v.Kind == loop.Each {
			status = eachStatus(v)
		} else if v != nil {
			status = graph.NodeStatus{Visits: v.Number, Count: snap.Count(node.ID), Cap: v.Cap}
			status.State, _ = visitState(snap, v)
			if cancelled(snap, v) || v.WasSkipped() || v.Kind == loop.If {
				status.Detail = v.Outcome
			} else if v.Kind == loop.Subloop {
				status.Detail = childrenDone(snap, v)
			} else if asks(snap, v) {
				status.Detail = "asks"
			} else if v.Wait != nil && snap.End == nil {
				status.Detail = retryIn(v)
			} else if gate := snap.Gates[node.ID]; gate.InForce && !v.EndedAt.IsZero() {
				last, _ := gate.Last()
				status.Detail = last.Decision()
			}
		}
		switch here := node.ID == snap.At; {
		case here && snap.Phase() == engine.Parked:
			status.State = graph.Parked
		case here && snap.Phase() == engine.Asking:
			status.State, status.Detail = graph.Waiting, "asks"
		case here && snap.Phase() == engine.Paused && snap.OpenSubloop() != nil:
			status.State = graph.Parked
		case here && snap.Phase() == engine.Paused:
			status.State, status.Detail = graph.Parked, "paused before it"
		case status.State == graph.Active && snap.Pausing:
			status.Detail = Join(" ", status.Detail, "pausing")
		}
		status.Figures = totals[node.ID].String()
		o.Nodes[node.ID] = status
	}
	for _, step := range snap.History {
		o.Taken[graph.Edge{From: step.From, Label: step.Edge, To: step.To}] = true
	}
	return o
}

// visitState gives a visit's state in the graph's terms, and its mark in the timeline.
func visitState(snap engine.Snapshot, v *engine.Visit) (graph.State, widget.Span) {
	switch {
	case cancelled(snap, v), v.WasSkipped():
		return graph.Cancelled, widget.Span{Role: themes.Dim, Text: "⊘ "}
	case v.Failed(), v.Kind == loop.Gate && v.Outcome == loop.Reject, nodeOf(snap, v).Failed && !snap.Phase().Waits():
		return graph.Failed, widget.Span{Role: themes.Error, Text: "✗ "}
	case !v.EndedAt.IsZero():
		return graph.Done, widget.Span{Role: themes.OK, Text: "✓ "}
	case snap.Phase().Waits(), asks(snap, v):
		return graph.Waiting, widget.Span{Role: themes.Waiting, Text: "◆ "}
	case snap.Interrupted() || snap.End != nil && !isFinally(snap, v):
		return graph.Parked, widget.Span{Role: themes.Warning, Text: "■ "}
	}
	return graph.Active, widget.Span{Role: themes.Active, Text: "▶ "}
}

// eachStatus keeps the glyph of an each for as long as it has an item.
func eachStatus(v *engine.Visit) graph.NodeStatus {
	if v.Item == nil {
		return graph.NodeStatus{State: graph.Done, Detail: widget.Count(v.Items, "item")}
	}
	return graph.NodeStatus{Detail: fmt.Sprintf("%d/%d", v.Item.Index, v.Item.Count)}
}

// queued reports whether the node is a branch that its open parallel has yet to start.
func queued(snap engine.Snapshot, n *loop.Node) bool {
	parent, own := snap.Latest(n.Parent), snap.Latest(n.ID)
	return parent != nil && parent.EndedAt.IsZero() && (own == nil || own.Parent != parent.Index)
}
