package rehearse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// conclude renders the outputs of a run that has ended for good, and opens the visit of its finally node.
func (f *frame) conclude() error {
	if err := f.apply(f.machine().Conclude(f.scope(nil).Value), nil); err != nil {
		return err
	}
	return f.apply(f.machine().OpenFinally(), nil)
}

// atFinally reports whether the run has ended, and waits for the result of its finally node.
func (f *frame) atFinally() bool { return f.state.Phase() == machine.Finishing }

// wrongOutputs returns a failure for each output that is not as expected.
func (t *caseRun) wrongOutputs() []loop.Diagnostic {
	var failures []loop.Diagnostic
	for _, o := range t.Outputs {
		name := o.Name.Value
		switch got, rendered := t.state.Outputs[name]; {
		case !slices.ContainsFunc(t.loop.Outputs, func(o loop.Output) bool { return o.Name == name }):
			failures = append(failures, newError(o.Name.Span, fmt.Sprintf("the loop has no output %q", name), "name one that the loop lists under outputs"))
		case t.state.End == nil || t.state.End.Resumable:
			failures = append(failures, newError(o.Name.Span, "the run has no outputs yet: "+t.describePosition(), "play it to its end"))
		case !rendered:
			failures = append(failures, newError(o.Name.Span, fmt.Sprintf("the output %s has no value: %s", name, excerpt(strings.Join(t.state.Warnings, "; "))), ""))
		case got != o.Want.Value:
			failures = append(failures, newError(o.Want.Span, fmt.Sprintf("the output %s is %q, not %q", name, excerpt(got), excerpt(o.Want.Value)), ""))
		}
	}
	return failures
}
