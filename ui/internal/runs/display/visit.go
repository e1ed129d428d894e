package display

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// CurrentItem names the item that the run is at, or is empty outside a list.
func CurrentItem(snap engine.Snapshot) string {
	for _, v := range slices.Backward(snap.Visits) {
		if v.Child > 0 { // A step of the merge queue is for one child of many, which may have ended long ago.
			continue
		}
		if v.Item != nil {
			return v.Item.String()
		}
		break
	}
	return ""
}

// indentOf returns the spaces that set a visit under its item's heading, and under its parallel.
func indentOf(v *engine.Visit) string {
	if v.Child > 0 { // The steps of the merge queue are listed by themselves.
		return ""
	}
	depth := min(v.Parent, 1)
	if v.Item != nil && v.Kind != loop.Each {
		depth++
	}
	return strings.Repeat("  ", depth)
}

// nodeOf returns a visit's node, which is blank if an adopted loop has dropped it.
func nodeOf(snap engine.Snapshot, v *engine.Visit) *loop.Node {
	if snap.Loop != nil && snap.Loop.Node(v.Node) != nil {
		return snap.Loop.Node(v.Node)
	}
	return &loop.Node{}
}

// EditedMark stands before a visit whose prompt or command a person wrote.
const EditedMark = "✎"

// VisitRow returns a visit as one row of that width.
func VisitRow(snap engine.Snapshot, v *engine.Visit, width int) widget.Row {
	if v.Kind == loop.Each && v.Item != nil {
		return widget.Styled(themes.Accent, "≡ ").Add(themes.Title, v.Item.String())
	}
	name, margin := v.Node, indentOf(v)
	width -= len(margin)
	if v.Edited != "" {
		name = EditedMark + " " + name
	}
	var result, took string
	switch {
	case asks(snap, v):
		result = "asks"
	case v.Wait != nil && snap.End == nil:
		result = retryIn(v)
	case v.WasSkipped(), cancelled(snap, v):
		result = v.Outcome
	case v.Kind == loop.Subloop:
		result = childrenDone(snap, v)
	case v.Kind == loop.Each:
		result = widget.Count(v.Items, "item")
	case v.EndedAt.IsZero() && v.Retries > 0:
		result = fmt.Sprint("retry ", v.Retries)
	case v.TimedOut, v.Exit != nil && *v.Exit != 0:
		result = Exit(v)
	case v.Kind == loop.Gate && v.Outcome == loop.Approve:
		result = "approved"
	case v.Kind == loop.Gate && v.Outcome == loop.Reject:
		result = "rejected"
	case v.Unchanged:
		result = "unchanged"
	case v.MissedSchema(snap.Loop):
		result = "missed schema"
	case v.Kind == loop.If, v.Dispatch > 0, nodeOf(snap, v).Route != "":
		result = v.Outcome
	}
	if isFinally(snap, v) {
		result = Join(" ", "finally", result)
	}
	spent := engine.Usage{CostUSD: v.Usage.CostUSD}.Cost() // The row has no room to say that it is a floor.
	if v.Launched() && !v.WasSkipped() || v.Kind == loop.Parallel {
		took = fmt.Sprintf("%3s", Duration(Elapsed(snap, v)))
	}
	facts := " " + Join(" ", result, TokensOf(v.Usage, " tok"), spent, took) + " "
	if paint.Width(name+facts) > width-2 {
		facts = " " + Join(" ", result, spent, took) + " "
	}
	_, mark := visitState(snap, v)
	mark.Text = margin + mark.Text
	return widget.Row{mark}.Add(themes.Text, widget.Pad(name, max(width-2-paint.Width(facts), width/4))).Add(themes.Dim, facts)
}

// Exit says how a visit's latest call ended, or is empty if it has had none.
func Exit(v *engine.Visit) string {
	switch {
	case v.Parent > 0 && v.Outcome == engine.Cancelled:
		return v.Outcome
	case v.TimedOut:
		return "timed out"
	case v.Exit != nil:
		return fmt.Sprint("exit ", *v.Exit)
	}
	return ""
}

// cancelled reports whether a visit was cut short: by its parallel, or by the end of the run before its finally node.
// An outcome that the loop itself calls cancelled has an edge.
func cancelled(snap engine.Snapshot, v *engine.Visit) bool {
	isOwn := func(e loop.Edge) bool { return e.Label == v.Outcome }
	return v.Outcome == engine.Cancelled && (v.Parent > 0 || snap.End != nil && !slices.ContainsFunc(nodeOf(snap, v).Edges, isOwn))
}

func isFinally(snap engine.Snapshot, v *engine.Visit) bool {
	return snap.Loop != nil && snap.Loop.Finally == v.Node
}

func retryIn(v *engine.Visit) string { return "retry in " + Duration(max(time.Until(v.Wait.Until), 0)) }
