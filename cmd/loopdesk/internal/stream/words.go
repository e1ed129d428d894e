package stream

import (
	"cmp"
	"fmt"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Heading names a visit.
func Heading(v *engine.Visit) string {
	switch {
	case v.Child > 0:
		return fmt.Sprintf("%s (%s)", visitName(v), v.Kind)
	case v.Kind == loop.Subloop && v.Items != 1:
		return fmt.Sprintf("%s (%s, %d items)", v.Node, v.Kind, v.Items)
	case v.Cap == 0:
		return fmt.Sprintf("%s (%s)", v.Node, v.Kind)
	}
	return fmt.Sprintf("%s (%s, visit %d/%d)", v.Node, v.Kind, v.Count, v.Cap)
}

// visitName returns the node of a visit, and for a step of the merge queue also its item.
func visitName(v *engine.Visit) string {
	if v.Child > 0 && v.Item != nil {
		return v.Node + " of " + v.Item.String()
	}
	return v.Node
}

// Routed reports whether the visit's outcome is a value of its JSON answer.
func Routed(s engine.Snapshot, v *engine.Visit) bool {
	n := s.Loop.Node(v.Node)
	return n != nil && n.Route != ""
}

// Result says how a visit ended.
func Result(s engine.Snapshot, v *engine.Visit) string {
	// A call that succeeded may have reported "cancelled" as an outcome of its own.
	succeeded := v.Parent == 0 && v.Exit != nil && *v.Exit == 0
	switch {
	case v.Kind == loop.If:
		return "◇ " + v.Node + " → " + v.Outcome
	case v.WasSkipped():
		return "⊘ " + v.Node + " skipped"
	case v.Outcome == engine.Cancelled && !succeeded:
		return "⊘ " + v.Node + " cancelled" + Spend(v.Usage)
	}
	mark := "✓"
	if v.Failed() {
		mark = "✗"
	}
	text := mark + " " + visitName(v)
	if v.Exit != nil {
		text += fmt.Sprintf(" exit=%d", *v.Exit)
	}
	if v.Dispatch > 0 || Routed(s, v) {
		text += " " + v.Outcome
	}
	text += " in " + Duration(v.EndedAt.Sub(v.StartedAt)) + Spend(v.Usage)
	for _, problem := range v.Problems {
		text += "\n  " + problem
	}
	return text
}

// Duration rounds a time for a person to read.
func Duration(d time.Duration) string {
	if d < time.Second {
		return d.Round(time.Millisecond).String()
	}
	return d.Round(time.Second).String()
}

// Spend says what was spent, after a comma, or nothing.
func Spend(u engine.Usage) string {
	if u.Tokens() == 0 && u.CostUSD == 0 {
		return ""
	}
	return fmt.Sprintf(", %s, %s", u.TokensText(), cmp.Or(u.Cost(), "$0.00"))
}
