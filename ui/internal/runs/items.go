package runs

import (
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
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

// nodeOf returns a visit's node, which is blank if an adopted loop has dropped it.
func nodeOf(snap engine.Snapshot, v *engine.Visit) *loop.Node {
	if snap.Loop != nil && snap.Loop.Node(v.Node) != nil {
		return snap.Loop.Node(v.Node)
	}
	return &loop.Node{}
}
