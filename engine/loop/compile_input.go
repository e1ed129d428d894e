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
			name := inputName(v)
			if name.Kind != tree.Scalar {
				continue
			}
			if first := seen[name.Text]; first != nil {
				c.failUnlessJSON(codeDuplicateName, c.span(name.Range), fmt.Sprintf("the input %q is declared twice", name.Text), "remove one of them").
					note(c.span(first.Range), "the other is here")
				continue
			}
			seen[name.Text] = name
			in := Input{
				Name: name.Text, Required: group == "required",
				Description: strings.TrimSpace(v.Get("description").String()), Default: v.Get("default").String(), Choices: v.Get("choices").Strings(),
			}
			if in.Default != "" && in.Choices != nil && !slices.Contains(in.Choices, in.Default) {
				c.reportUnknown(codeBadValue, c.word(v.Get("default")), fmt.Sprintf("the default of %s is not one of its choices", in.Name), in.Choices, "use "+joinWithOr(in.Choices))
			}
			c.loop.Inputs = append(c.loop.Inputs, in)
		}
	}
}
