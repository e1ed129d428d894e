package rehearse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// decide plays a result at the gate that waits.
func (f *frame) decide(r Result) ([]machine.Event, error) {
	gate := f.loop.Node(f.state.At)
	choices := machine.Choices(gate)
	last := len(choices) - 1
	listed := strings.Join(choices[:last], ", ") + " or " + choices[last]
	switch {
	case r.Exit != 0 || r.Stdout+r.Stderr+r.Document != "" || r.CostUSD > 0 || r.Tokens > 0 || len(r.Questions) > 0:
		return nil, fmt.Errorf("%s is a gate and calls nothing, so its result is %s, with a note and values at most", gate.ID, listed)
	case !slices.Contains(choices, r.Status):
		return nil, fmt.Errorf("%s is a gate, so its result is %s", gate.ID, listed)
	case r.Status == loop.Reject:
		r.Note = cmp.Or(r.Note, defaultNote)
	}
	return f.machine().Decide(machine.Decision{Gate: gate.ID, Choice: r.Status, Note: r.Note, Values: r.Values})
}

// gateChoice returns one of a gate's choices. Its result has a stand-in for each value that the choice needs, so that
// it can be played as it is.
func gateChoice(gate *loop.Node, m machine.Move) Choice {
	c := Choice{Label: m.Choice, To: m.To, Result: Result{Status: m.Choice}}
	if gate.Ask != nil {
		c.Needs = "values"
	} else if m.Choice != loop.Approve {
		c.Needs = "note"
	}
	for _, in := range gate.Ask {
		if !in.Required || m.Choice == loop.Reject {
			continue
		}
		if !c.Asks {
			c.Asks, c.Result.Values = true, map[string]string{}
		}
		c.Result.Values[in.Name] = defaultNote
		if len(in.Choices) > 0 {
			c.Result.Values[in.Name] = in.Choices[0]
		}
	}
	return c
}
