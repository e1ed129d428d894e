package runs

import (
	"fmt"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// standing says in a few words how a run stands.
func standing(snap engine.Snapshot) widget.Span {
	switch phase := snap.Phase(); {
	case snap.Interrupted():
		return widget.Span{Role: themes.Warning, Text: "■ stopped at " + snap.At + " (F5 resumes)"}
	case phase == engine.Ended && snap.End.Status == engine.StatusOK:
		return widget.Span{Role: themes.OK, Text: "✓ ended ok"}
	case phase == engine.Ended:
		return widget.Span{Role: themes.Error, Text: "✗ ended " + string(snap.End.Status)}
	case phase == engine.Asking:
		return widget.Span{Role: themes.Waiting, Text: "◆ waits for answers"}
	case phase == engine.Parked:
		return widget.Span{Role: themes.Waiting, Text: "◆ parked at " + snap.At}
	case phase == engine.Paused && snap.NextEdited():
		return widget.Span{Role: themes.Waiting, Text: "‖ paused before " + snap.At + ", edited"}
	case phase == engine.Paused:
		return widget.Span{Role: themes.Waiting, Text: "‖ paused before " + snap.At}
	case phase.Waits():
		return widget.Span{Role: themes.Waiting, Text: "◆ waits at " + snap.At}
	case len(snap.Waits()) > 0:
		return widget.Span{Role: themes.Warning, Text: "◷ " + countdown(snap.Waits()[0])}
	case snap.Pausing && phase == engine.Running:
		return widget.Span{Role: themes.Active, Text: "▶ pausing after " + snap.At}
	case phase == engine.Consulting:
		return widget.Span{Role: themes.Active, Text: "▶ the supervisor looks at " + snap.At}
	}
	return widget.Span{Role: themes.Active, Text: "▶ running " + snap.At}
}

func countdown(w engine.Wait) string {
	left := clock(max(time.Until(w.Until), 0))
	switch w.Cause {
	case engine.WaitRateLimit:
		return "rate limit: retry in " + left
	case engine.WaitRetry:
		return "retry in " + left
	case engine.WaitSupervisor:
	}
	return "supervisor: waits " + left
}

func statusLine(snap engine.Snapshot) widget.Row {
	busy := snap.Busy
	for _, v := range snap.Open() {
		if v.Launched() && v.Wait == nil {
			busy += elapsed(snap, v)
		}
	}
	facts := []string{"", join(" · ", itemInHand(snap), clock(busy))}
	if snap.End != nil && snap.End.Reason != "" && snap.End.Status != engine.StatusAborted {
		facts = append(facts, snap.End.Reason)
	}
	if used := tokens(snap.Usage.Tokens(), " tokens"); used != "" {
		facts = append(facts, used)
	}
	if spent := snap.Usage.Cost(); spent != "" {
		if limit := snap.Loop.Limits.CostUSD; limit > 0 {
			spent += fmt.Sprintf(" of $%g", limit)
		}
		facts = append(facts, spent)
	}
	if snap.Worktree != nil { // The branch is named after the run.
		facts = append(facts, "branch "+snap.Worktree.Branch)
	} else {
		facts = append(facts, snap.ID)
	}
	if snap.Fork != nil {
		facts = append(facts, "fork of "+snap.Fork.From)
	}
	return widget.Row{standing(snap)}.Add(themes.Dim, strings.Join(facts, " · "))
}

func clock(d time.Duration) string {
	seconds := int(d.Seconds())
	switch {
	case seconds >= 3600:
		return fmt.Sprintf("%dh%02dm", seconds/3600, seconds/60%60)
	case seconds >= 60:
		return fmt.Sprintf("%dm%02ds", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%ds", seconds)
}

func elapsed(snap engine.Snapshot, v *engine.Visit) time.Duration {
	switch {
	case !v.EndedAt.IsZero():
		return v.EndedAt.Sub(v.StartedAt)
	case snap.Driven && snap.End == nil:
		return time.Since(v.StartedAt)
	}
	return snap.UpdatedAt.Sub(v.StartedAt)
}

func cancelled(v *engine.Visit) bool { return v.Parent > 0 && v.Outcome == engine.Cancelled }

func retryIn(v *engine.Visit) string { return "retry in " + clock(max(time.Until(v.Wait.Until), 0)) }

// visitState gives a visit's state in the graph's terms, and its mark in the timeline.
func visitState(snap engine.Snapshot, v *engine.Visit) (graph.State, widget.Span) {
	switch {
	case cancelled(v):
		return graph.Cancelled, widget.Span{Role: themes.Dim, Text: "⊘ "}
	case v.Failed(), v.Kind == loop.Gate && v.Outcome == loop.Reject, nodeOf(snap, v).Failed && !snap.Phase().Waits():
		return graph.Failed, widget.Span{Role: themes.Error, Text: "✗ "}
	case !v.EndedAt.IsZero():
		return graph.Done, widget.Span{Role: themes.OK, Text: "✓ "}
	case snap.Phase().Waits():
		return graph.Waiting, widget.Span{Role: themes.Waiting, Text: "◆ "}
	case snap.Interrupted() || snap.End != nil:
		return graph.Parked, widget.Span{Role: themes.Warning, Text: "■ "}
	}
	return graph.Active, widget.Span{Role: themes.Active, Text: "▶ "}
}

func overlay(snap engine.Snapshot) graph.Overlay {
	o := graph.Overlay{Nodes: map[string]graph.NodeStatus{}, Taken: map[graph.Edge]bool{}}
	for _, node := range snap.Loop.Nodes {
		var status graph.NodeStatus
		if v := snap.Latest(node.ID); queued(snap, node) {
			status.Detail = "queued"
		} else if v != nil && v.Kind == loop.Each {
			status = eachStatus(v)
		} else if v != nil {
			status = graph.NodeStatus{Visits: v.Number, Count: snap.Count(node.ID), Cap: v.Cap}
			status.State, _ = visitState(snap, v)
			if cancelled(v) {
				status.Detail = v.Outcome
			} else if v.Wait != nil && snap.End == nil {
				status.Detail = retryIn(v)
			} else if v.Launched() || v.Kind == loop.Parallel {
				status.Detail = clock(elapsed(snap, v))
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
		case here && snap.Phase() == engine.Paused:
			status.State, status.Detail = graph.Parked, "paused before it"
		case status.State == graph.Active && snap.Pausing:
			status.Detail += " pausing"
		}
		o.Nodes[node.ID] = status
	}
	for _, step := range snap.History {
		o.Taken[graph.Edge{From: step.From, Label: step.Edge, To: step.To}] = true
	}
	return o
}
