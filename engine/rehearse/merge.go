package rehearse

import (
	"fmt"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// conflict is the result of a replay that leaves a file in conflict.
const conflict = "conflict"

// settleChildren returns the events of an open subloop that need no result: a child that fail_fast or enough ends is
// cancelled, and the steps land and keep succeed.
func (f *frame) settleChildren() ([]machine.Event, error) {
	for _, c := range machine.Unfinished(f.state) {
		if c.State == machine.ChildStopping {
			return f.machine().ChildNotMade(c.Number, ""), nil
		}
	}
	if v := f.openVisit(); v != nil {
		if n := f.loop.Node(v.Node); n.Step == loop.StepLand || n.Step == loop.StepKeep {
			return f.machine().Close(v.Index, &machine.Call{})
		}
	}
	return nil, nil
}

// atStep reports whether a step of the merge queue gets the next result.
func (f *frame) atStep() bool {
	v := f.openVisit()
	return v != nil && f.loop.Node(v.Node).Step != ""
}

// closeStep plays the result of a replay, a verify or a resolve.
func (f *frame) closeStep(v *machine.Visit, r Result) ([]machine.Event, error) {
	call := machine.Call{Exit: r.Exit, Usage: machine.Usage{CostUSD: r.CostUSD, OutputTokens: int64(r.Tokens)}}
	isReplay := f.loop.Node(v.Node).Step == loop.StepReplay
	if isReplay {
		call.Merge = &machine.MergeState{Problem: r.Stderr}
	}
	switch {
	case r.Status == "" || r.Status == childOK:
	case isReplay && r.Status == conflict:
		call.Exit, call.Merge.Conflicts = 1, []string{"a rehearsed file"}
	case isReplay && r.Status == unchanged:
		call.Merge.Unchanged = true
	case isReplay:
		return nil, fmt.Errorf("the result of %s is ok, conflict, unchanged or an exit code", v.Node)
	default:
		return nil, fmt.Errorf("the result of %s is ok or an exit code, such as { exit: 1 }", v.Node)
	}
	f.world.outputs[v.Index] = r
	return f.machine().Close(v.Index, &call)
}

func stepChoices(n *loop.Node) []Choice {
	if n.Step != loop.StepReplay {
		return []Choice{{Label: "exit 0"}, {Label: "exit 1", Result: Result{Exit: 1}}}
	}
	var choices []Choice
	for _, status := range []string{childOK, conflict, unchanged} {
		choices = append(choices, Choice{Label: status, Result: Result{Status: status}})
	}
	return choices
}

// describeStep says what a replay or a resolve does.
func (f *frame) describeStep(v *machine.Visit) string {
	c := f.state.Child(v.Child)
	if f.loop.Node(v.Node).Step == loop.StepResolve {
		return fmt.Sprintf("The agent mends the work of %s: %s", c.Run, c.Reason)
	}
	return "The commits of " + c.Run + " are replayed on the parent's branch."
}
