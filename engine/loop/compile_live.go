package loop

import (
	"fmt"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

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

// checkLive refuses a node that may ask a person in mid-turn, if one of its agents can only be called one-way.
func (c *compiler) checkLive() {
	for _, n := range c.loop.nodesAndSteps() {
		for _, a := range c.loop.AgentsOf(n) {
			if n.NeedsLive() && !a.External && !a.hasLevels() {
				c.fail(codeConflict, n.Span, fmt.Sprintf("%s may ask a person, but its agent %s has no two-way protocol", n.ID, a.Name),
					"use a built-in agent with its built-in arguments, or give the agent protocol: acp").note(a.Span, a.Name+" is declared here")
			}
		}
	}
}
