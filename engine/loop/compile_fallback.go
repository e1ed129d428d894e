package loop

func fallbackField() field {
	return field{name: "fallback", shape: shapeList, elem: &field{refers: agentNames}, help: "Agents that take a call, in order, while a usage limit holds this one"}
}

// fallbacks gives each agent its fallback agents, and declares those that are built in.
func (c *compiler) fallbacks() {}
