package loop

// Output is one of a run's results.
type Output struct {
	Name string
	Text *Template
}

func outputsField() field {
	return field{name: "outputs", shape: shapeMap, key: &field{shape: shapeName}, elem: &field{shape: shapeTemplate}, help: "A run's results by name, rendered when it ends"}
}

func finallyField() field {
	return field{name: "finally", refers: nodeNames, help: "A command node that runs once when a run ends for good"}
}

// ending compiles outputs and finally.
func (c *compiler) ending() {
	for _, p := range c.root.Get("outputs").Entries() {
		c.loop.Outputs = append(c.loop.Outputs, Output{Name: p.Key.Text, Text: c.template(p.Value, inText)})
	}
	c.loop.Finally = c.root.Get("finally").String()
}
