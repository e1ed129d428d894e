package display

import (
	"fmt"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// ItemOf names what a child run works on: its item, or else its parent's node. It is empty for a run that is no child.
func ItemOf(snap engine.Snapshot) string {
	switch {
	case snap.Parent == nil:
		return ""
	case snap.Parent.Item == nil || snap.Parent.Item.Text == "":
		return snap.Parent.Node
	}
	return snap.Parent.Item.String()
}

// ChildLabel says in one word where a child stands, as its parent knows it.
func ChildLabel(state engine.ChildState) widget.Span {
	role, mark := themes.Dim, "·"
	switch state {
	case engine.ChildRunning, engine.ChildMerging, engine.ChildStopping:
		role, mark = themes.Active, "▶"
	case engine.ChildWaiting, engine.ChildOffered:
		role, mark = themes.Waiting, "◆"
	case engine.ChildReady, engine.ChildQueued:
		role, mark = themes.Text, "◷"
	case engine.ChildOK:
		role, mark = themes.OK, "✓"
	case engine.ChildFailed:
		role, mark = themes.Error, "✗"
	case engine.ChildUnmerged:
		role, mark = themes.Warning, "!"
	case engine.ChildSkipped, engine.ChildCancelled:
		mark = "⊘"
	case engine.ChildPending:
	}
	return widget.Span{Role: role, Text: mark + " " + string(state)}
}

// childrenDone says how many children of a subloop's visit are over, as "3/8 done".
func childrenDone(snap engine.Snapshot, v *engine.Visit) string {
	done := 0
	for _, c := range snap.ChildrenOf(v) {
		if c.State.Final() {
			done++
		}
	}
	return fmt.Sprintf("%d/%d done", done, v.Items)
}
