package engine

import "github.com/loopdesk/loopdesk/engine/loop"

// CheckInputs returns the *OptionError that Start would give for those inputs, or nil.
func CheckInputs(l *loop.Loop, given map[string]string) error {
	_, err := inputsFor(l, given)
	return err
}
