package loop

import "github.com/loopdesk/loopdesk/engine/internal/tree"

func liveField() field {
	return field{name: "live", shape: shapeBool, fallback: "true in the IDE, the dashboard and with --live", help: "Talk to the agent two-way, so that messages reach it in mid-turn"}
}

func canAskField() field {
	return field{name: "can_ask", shape: shapeBool, fallback: "false", help: "Let the agent put questions to a person in mid-turn"}
}

// optionalBool returns nil for a field that is not given.
func optionalBool(v *tree.Value) *bool {
	if v == nil {
		return nil
	}
	return new(boolOf(v))
}

// NeedsLive reports whether the node's agent may ask a person in mid-turn, which takes a two-way protocol.
func (n *Node) NeedsLive() bool { return n.Permissions == "ask" || n.CanAsk }
