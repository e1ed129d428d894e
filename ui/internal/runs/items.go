package runs

import (
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
)

// itemInHand names the item that the run is at, or is empty outside a list.
func itemInHand(snap engine.Snapshot) string {
	if last := len(snap.Visits) - 1; last >= 0 && snap.Visits[last].Item != nil {
		return snap.Visits[last].Item.String()
	}
	return ""
}

// inset sets a visit in under its item's heading, and under its parallel.
func inset(v *engine.Visit) string {
	depth := min(v.Parent, 1)
	if v.Item != nil && v.Kind != loop.Each {
		depth++
	}
	return strings.Repeat("  ", depth)
}

func itemCount(v *engine.Visit) string {
	if v.Items == 1 {
		return "1 item"
	}
	return fmt.Sprint(v.Items, " items")
}

// eachStatus keeps the glyph of an each for as long as it has an item.
func eachStatus(v *engine.Visit) graph.NodeStatus {
	if v.Item == nil {
		return graph.NodeStatus{State: graph.Done, Detail: itemCount(v)}
	}
	return graph.NodeStatus{Detail: fmt.Sprintf("%d/%d", v.Item.Index, v.Item.Count)}
}

// queued reports whether the node is a branch that its open parallel has yet to start.
func queued(snap engine.Snapshot, n *loop.Node) bool {
	parent, own := snap.Latest(n.Parent), snap.Latest(n.ID)
	return parent != nil && parent.EndedAt.IsZero() && (own == nil || own.Parent != parent.Index)
}

// nodeOf returns a visit's node, which is blank if an adopted loop has dropped it.
func nodeOf(snap engine.Snapshot, v *engine.Visit) *loop.Node {
	if snap.Loop != nil && snap.Loop.Node(v.Node) != nil {
		return snap.Loop.Node(v.Node)
	}
	return &loop.Node{}
}
