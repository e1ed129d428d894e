package dialog

import "github.com/loopdesk/loopdesk/engine/loop"

// Inputs returns the inputs to ask for before l starts. The plain input comes first if the loop uses it.
func Inputs(l *loop.Loop) []loop.Input {
	if l.UsesInput() {
		return append([]loop.Input{{Name: "input", Required: true}}, l.Inputs...)
	}
	return l.Inputs
}

// SplitInputs splits the values entered for Inputs into the plain input and the named inputs. It omits named inputs that are
// empty.
func SplitInputs(l *loop.Loop, values []string) (input string, named map[string]string) {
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
