package rehearse

import (
	"errors"
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// condition is the test of an if, or the when of a branch, at which a walk stands.
type condition struct {
	node  *loop.Node
	text  string
	holds bool  // by the results so far
	err   error // why those results do not tell
}

// undecidedError interrupts the move that asks about a condition for which no side has been picked.
type undecidedError struct{ at *condition }

func (e undecidedError) Error() string { return "the condition of " + e.at.node.ID + " is not decided" }

// side returns the result that says that the condition holds, or that it does not.
func (c *condition) side(holds bool) string {
	sides := map[bool]string{true: "run", false: "skip"}
	if c.node.Kind == loop.If {
		sides = map[bool]string{true: "then", false: "else"}
	}
	return sides[holds]
}

func (c *condition) isSide(r Result) bool {
	return r.Status == c.side(true) || r.Status == c.side(false)
}

// agrees reports whether a result is the side that a run would take. No result agrees with a nil condition.
func (c *condition) agrees(r Result) bool {
	return c != nil && c.err == nil && r.Status == c.side(c.holds)
}

// describe returns the condition with its result.
func (c *condition) describe() string {
	if c.err != nil {
		return fmt.Sprintf("%s\n\nIt cannot be evaluated, so a run would stop here: %v", c.text, c.err)
	}
	return fmt.Sprintf("%s\n\nIt is %t.", c.text, c.holds)
}

// choices returns both sides, beginning with the one that a run would take.
func (c *condition) choices() []Choice {
	var choices []Choice
	for _, holds := range []bool{true, false} {
		choice := Choice{Label: c.side(holds), Result: Result{Status: c.side(holds)}}
		if i := slices.IndexFunc(c.node.Edges, func(e loop.Edge) bool { return e.Label == choice.Label }); i >= 0 {
			choice.To = c.node.Edges[i].To
		}
		choices = append(choices, choice)
	}
	if c.agrees(choices[1].Result) {
		slices.Reverse(choices)
	}
	return choices
}

// takeSide decides the condition at which the frame stands.
func (f *frame) takeSide(c *condition, r Result) error {
	if !c.isSide(r) || !isBare(r) {
		return fmt.Errorf("%s waits at its condition, so its result is %s or %s alone", c.node.ID, c.side(true), c.side(false))
	}
	f.world.decided[c.node.ID] = r.Status == c.side(true)
	return nil
}

// stopAtCondition makes the frame stand at the condition that err names. It returns any other error.
func (f *frame) stopAtCondition(err error) error {
	var undecided undecidedError
	if !errors.As(err, &undecided) {
		return err
	}
	f.condition = undecided.at
	return nil
}

// Holds returns the side that was picked. If none was, it returns an undecidedError.
func (l worldWithItems) Holds(n *loop.Node, e *loop.Expression) (bool, error) {
	if holds, ok := l.decided[n.ID]; ok {
		return holds, nil
	}
	holds, err := l.scope.Holds(n, e)
	return false, undecidedError{&condition{node: n, text: e.Text, holds: holds, err: err}}
}

// followCondition takes the side that the results so far give.
func (t *caseRun) followCondition() []loop.Diagnostic {
	c, node := t.innermost().condition, t.scriptKey()
	if c.err != nil {
		suggestion := fmt.Sprintf("script the value that it reads, or add %s or %s to %s under play", c.side(true), c.side(false), node)
		return t.failureWithNotes(t.spanOf(node), fmt.Sprintf("the condition of %s cannot be evaluated: %v", node, c.err), suggestion, len(t.state.Visits)+1)
	}
	next, err := t.afterResult(Result{Status: c.side(c.holds)})
	if err != nil {
		return t.failureWithNotes(t.spanOf(node), fmt.Sprintf("the run cannot go on from %s: %v", node, err), "", len(t.state.Visits)+1)
	}
	t.frame = next
	return nil
}
