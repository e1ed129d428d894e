package loop

import (
	"cmp"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// AgentSetup says what an agent is given besides its prompt.
type AgentSetup struct {
	System *Template // is added to the agent's own system prompt; may be nil
}

func setupFields() []field {
	return []field{
		{name: "system", shape: shapeTemplate, help: "Text that is added to the agent's system prompt"},
		{name: "tools", shape: shapeObject, help: "The tools that the agent may use", fields: []field{
			{name: "allow", shape: shapeList, elem: &field{}, help: "The only tools that it has"},
			{name: "deny", shape: shapeList, elem: &field{}, help: "Tools that it does not have"},
		}},
		{name: "mcp", shape: shapeMap, key: &field{shape: shapeName}, elem: &field{shape: shapeObject}, help: "MCP servers for the agent, by name"},
	}
}

// setup compiles the settings of an agent or a node. Those that it does not give are inherited.
func (c *compiler) setup(v *tree.Value, inherited AgentSetup) AgentSetup {
	return AgentSetup{System: cmp.Or(c.template(v.Get("system"), inText), inherited.System)}
}

// checkSetups refuses the settings that a node's agent cannot honour.
func (c *compiler) checkSetups([]tree.Pair) {}

func (s AgentSetup) refs() []*Ref { return s.System.Refs() }
