package loop

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

func inputField() *field {
	return &field{shape: shapeName, fields: []field{
		{name: "name", shape: shapeName, required: true, help: "The input's name"},
		{name: "description", help: "The text shown to a person who is asked for the input"},
		{name: "default", help: "The value that is used if none is given"},
		{name: "choices", shape: shapeList, elem: &field{}, help: "The only values that it takes"},
	}}
}

// inputName returns the name of an input in either of its forms.
func inputName(v *tree.Value) *tree.Value { return cmp.Or(v.Get("name"), v) }

func declaredInputs(inputs *tree.Value) []string {
	var names []string
	for _, v := range slices.Concat(inputs.Get("required").Elements(), inputs.Get("optional").Elements()) {
		names = append(names, inputName(v).Text)
	}
	return names
}

func (c *compiler) inputs(inputs *tree.Value) {
	seen := map[string]*tree.Value{}
	for _, group := range []string{"required", "optional"} {
		for _, v := range inputs.Get(group).Elements() {
			if in, ok := c.input(v, "input", seen); ok {
				in.Required = group == "required"
				c.loop.Inputs = append(c.loop.Inputs, in)
			}
		}
	}
}

// input compiles an input, or a value that a gate asks for. Messages call it noun, and seen holds the names before it.
func (c *compiler) input(v *tree.Value, noun string, seen map[string]*tree.Value) (Input, bool) {
	name := inputName(v)
	if name.Kind != tree.Scalar {
		return Input{}, false
	}
	if first := seen[name.Text]; first != nil {
		c.failUnlessJSON(codeDuplicateName, c.span(name.Range), fmt.Sprintf("the %s %q is declared twice", noun, name.Text), "remove one of them").
			note(c.span(first.Range), "the other is here")
		return Input{}, false
	}
	seen[name.Text] = name
	in := Input{Name: name.Text, Description: strings.TrimSpace(v.Get("description").String()), Default: v.Get("default").String(), Choices: v.Get("choices").Strings()}
	if in.Default != "" && in.Choices != nil && !slices.Contains(in.Choices, in.Default) {
		c.reportUnknown(codeBadValue, c.word(v.Get("default")), fmt.Sprintf("the default of %s is not one of its choices", in.Name), in.Choices, "use "+joinWithOr(in.Choices))
	}
	return in, true
}
