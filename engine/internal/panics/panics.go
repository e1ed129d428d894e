// Package panics turns a panic into an error, so that a fault in one of the
// engine's goroutines stops a run but not the program that drives it.
package panics

import (
	"fmt"
	"runtime/debug"
)

// Catch calls f and returns its error. If f panics, the error holds the panic's value and stack.
func Catch(f func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v\n%s", value, debug.Stack())
		}
	}()
	return f()
}
