package loop

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

func fallbackField() field {
	return field{name: "fallback", shape: shapeList, elem: &field{refers: agentNames}, help: "Agents that take a call, in order, while a usage limit holds this one"}
}

// fallbacks gives each agent its fallback agents, and declares those that are built in.
func (c *compiler) fallbacks() {
	for _, n := range c.loop.nodesAndSteps() {
		a := c.loop.Agents[n.Agent]
		if a == nil || a.External || a.Fallback != nil {
			continue
		}
		declared := c.root.Get("agents").Get(a.Name)
		for _, name := range c.ownOrDefault(declared, "fallback").Elements() {
			switch {
			case !c.names[agentNames].has[name.Text] || slices.Contains(a.Fallback, name.Text):
			case name.Text == a.Name:
				if declared.Get("fallback") != nil { // The list under defaults is for several agents, and may name any of them.
					c.fail(codeBadValue, c.span(name.Range), a.Name+" cannot be its own fallback", "name another agent")
				}
			case c.useAgent(name).External:
				c.fail(codeBadValue, c.span(name.Range), name.Text+" is external, so it cannot take a call", "name an agent that is launched")
			default:
				a.Fallback = append(a.Fallback, name.Text)
			}
		}
	}
	for _, n := range c.loop.nodesAndSteps() {
		if chain := c.loop.AgentsOf(n); len(chain) > 1 {
			c.prepareFallbacks(n, chain)
		}
	}
}

// prepareFallbacks has the limits of a node's agents recognised, and refuses a fallback that could do more than the node permits.
func (c *compiler) prepareFallbacks(n *Node, chain []*Agent) {
	for _, a := range chain {
		if a.RateLimit == nil {
			a.RateLimit = c.rateLimit(a, &tree.Value{Kind: tree.Map})
		}
		if n.Permissions == "read" && chain[0].hasLevels() && !a.hasLevels() {
			c.fail(codeUnsupported, n.Span, fmt.Sprintf("%s may only read, but its fallback agent %s cannot be held to that", n.ID, a.Name),
				"use a built-in agent with its built-in arguments as the fallback").note(a.Span, a.Name+" is declared here")
		}
	}
}

// hasLevels reports whether Loopdesk can pass permissions on to the agent.
func (a *Agent) hasLevels() bool { return a.Protocol != "" || a.builtin() && a.NewArgs == nil }

// AgentsOf returns the agents that may take a node's calls: its own, and then the fallback agents of that.
// It returns none for a node that has no agent.
func (l *Loop) AgentsOf(n *Node) []*Agent {
	own := l.Agents[n.Agent]
	if own == nil {
		return nil
	}
	agents := []*Agent{own}
	for _, name := range own.Fallback {
		agents = append(agents, l.Agents[name])
	}
	return agents
}
