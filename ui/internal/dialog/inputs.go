package dialog

import "github.com/loopdesk/loopdesk/engine/loop"

// Inputs are those that a form asks for before l starts.
func Inputs(l *loop.Loop) []loop.Input {
	if l.UsesInput() {
		return append([]loop.Input{{Name: "input", Required: true}}, l.Inputs...)
	}
	return l.Inputs
}

// Given sorts the values of a form's Inputs into the plain input and the named ones that are not empty.
func Given(l *loop.Loop, values []string) (input string, named map[string]string) {
	named = map[string]string{}
	if l.UsesInput() {
		input, values = values[0], values[1:]
	}
	for i, value := range values {
		if value != "" {
			named[l.Inputs[i].Name] = value
		}
	}
	return input, named
}
