package rehearse

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// The results of a subloop's child, and the pick that merges nothing.
const (
	childOK      = "ok"
	childFailed  = "failed"
	childWaiting = "waiting"
	childPlay    = "play"
	pickNone     = "none"
)

// awaitedChild returns the child that gets the next result, or nil. Children end in the order of their items,
// and each passes the merge queue before the next ends. Those that wait for a person come last.
func (f *frame) awaitedChild() *machine.Child {
	if f.state.End != nil || f.openVisit() != nil {
		return nil
	}
	want := machine.ChildRunning
	switch f.state.Phase() {
	case machine.Running:
	case machine.AtChildren:
		want = machine.ChildWaiting
	default:
		return nil
	}
	children := machine.Unfinished(f.state)
	if i := slices.IndexFunc(children, func(c *machine.Child) bool { return c.State == want }); i >= 0 {
		return children[i]
	}
	return nil
}

// endChild plays the scripted result of a child.
func (f *frame) endChild(c *machine.Child, r Result) ([]machine.Event, error) {
	n := f.loop.Node(c.Item.List)
	rest := r
	rest.Outputs, rest.CostUSD, rest.Tokens = nil, 0, 0
	run := machine.NewState()
	run.Outputs, run.Usage = r.Outputs, machine.Usage{CostUSD: r.CostUSD, OutputTokens: int64(r.Tokens)}
	ends := map[string]*machine.End{
		childOK: {Status: machine.StatusOK}, childFailed: {Status: machine.StatusError}, childWaiting: {Status: machine.StatusError, Resumable: true},
	}
	run.End = ends[cmp.Or(r.Status, childOK)]
	if run.End == nil || !isBare(rest) {
		return nil, fmt.Errorf("the result of a child of %s is ok, failed or waiting, with outputs and a cost at most, or play alone", n.ID)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Outputs)) {
		if !slices.ContainsFunc(n.Sub.Loop.Outputs, func(o loop.Output) bool { return o.Name == name }) {
			return nil, fmt.Errorf("the loop of the children of %s has no output %q", n.ID, name)
		}
	}
	return f.childLeft(c, run, defaultNote), nil
}

// childLeft tells the machine where the run of a child stands, as a driver does.
func (f *frame) childLeft(c *machine.Child, run *machine.State, condition string) []machine.Event {
	left := *run
	left.Parent = &machine.Parent{}
	if f.loop.Node(c.Item.List).Sub.Worktree {
		left.Worktree, left.WorkDir = &machine.Worktree{Dir: c.Run, Branch: "loopdesk/" + c.Run}, c.Run
	}
	return f.machine().ChildLeft(c.Number, &left, condition)
}

// childInputs renders the with of a child's subloop.
func (f *frame) childInputs(c *machine.Child) (map[string]string, error) {
	inputs := map[string]string{}
	with := f.loop.Node(c.Item.List).Sub.With
	for _, name := range slices.Sorted(maps.Keys(with)) {
		value, err := with[name].Render(f.scope(nil).ForChild(c).Value)
		if err != nil {
			return nil, err
		}
		inputs[name] = value
	}
	return inputs, nil
}

// describeChild lists what a child is given.
func (f *frame) describeChild(c *machine.Child) (string, error) {
	inputs, err := f.childInputs(c)
	if err != nil {
		return "", err
	}
	lines := []string{"The child " + c.Run}
	if n := f.loop.Node(c.Item.List); n.HasList() {
		lines[0] += ", for item " + c.Item.String()
	}
	agent, err := f.loop.Node(c.Item.List).Sub.Agent.Render(f.scope(nil).ForChild(c).Value)
	if agent != "" {
		lines = append(lines, "agent: "+agent)
	}
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		lines = append(lines, name+": "+inputs[name])
	}
	return strings.Join(lines, "\n"), err
}

func childChoices(n *loop.Node, c *machine.Child) []Choice {
	choices := []Choice{{Label: childOK, Result: Result{Status: childOK}}, {Label: childFailed, Result: Result{Status: childFailed}}}
	if len(n.Sub.Loop.Outputs) > 0 {
		choices[0].Needs, choices[1].Needs = "outputs", "outputs"
	}
	if c.State == machine.ChildWaiting {
		return choices
	}
	return append(choices, Choice{Label: childWaiting, Result: Result{Status: childWaiting}}, Choice{Label: "play its loop", Result: Result{Status: childPlay}})
}

// pick plays a person's pick among the children that are offered.
func (f *frame) pick(r Result) ([]machine.Event, error) {
	index, err := strconv.Atoi(r.Pick)
	if r.Pick != pickNone && (err != nil || index < 1) {
		return nil, fmt.Errorf("%s waits for a pick, such as { pick: 1 } or { pick: none }", f.state.At)
	}
	return f.machine().Pick(index)
}

func (f *frame) pickChoices() []Choice {
	var choices []Choice
	for _, c := range machine.Unfinished(f.state) {
		if c.State == machine.ChildOffered {
			choices = append(choices, Choice{Label: "pick " + c.Item.String(), Result: Result{Pick: strconv.Itoa(c.Item.Index)}})
		}
	}
	return append(choices, Choice{Label: "pick none", Result: Result{Pick: pickNone}})
}
