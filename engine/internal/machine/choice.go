package machine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Choices returns the keys of a gate's on: approve, reject, and then the others in the loop's order.
func Choices(gate *loop.Node) []string {
	choices := []string{loop.Approve, loop.Reject}
	for _, e := range gate.Edges {
		if e.Kind == loop.OnDecision && !slices.Contains(choices, e.Label) {
			choices = append(choices, e.Label)
		}
	}
	return choices
}

// DecisionWord returns a choice as commands and run.json spell it: approved, rejected, or its own key.
func DecisionWord(choice string) string {
	switch choice {
	case loop.Approve:
		return "approved"
	case loop.Reject:
		return "rejected"
	}
	return choice
}

// choiceOf returns the choice if one is named, and otherwise approve or reject.
func choiceOf(named string, approves bool) string {
	if approves {
		return cmp.Or(named, loop.Approve)
	}
	return cmp.Or(named, loop.Reject)
}

// CheckDecision refuses a decision that the gate cannot take, whatever its files hold. It returns the decision with
// Choice, Approve, Visit and the defaults of Values filled in.
func (m Machine) CheckDecision(d Decision) (Decision, error) {
	d.Choice = choiceOf(d.Choice, d.Approve)
	d.Approve = d.Choice == loop.Approve
	gate := m.Loop.Node(d.Gate)
	switch {
	case gate == nil || gate.Kind != loop.Gate:
		return d, Refuse(fmt.Sprintf("the loop has no gate %q; %s", d.Gate, m.describeRun()))
	case m.State.Phase() != AtGate || m.State.At != d.Gate:
		return d, Refuse(fmt.Sprintf("the run does not wait at the gate %q: %s", d.Gate, m.describeRun()))
	case d.Visit != 0 && d.Visit != m.State.open[0]:
		return d, Refuse(fmt.Sprintf("the run has left the gate %q and come back since you looked; look again", d.Gate))
	case !slices.Contains(Choices(gate), d.Choice):
		return d, Refuse(fmt.Sprintf("the gate %s has no choice %q; it has %s", d.Gate, d.Choice, strings.Join(Choices(gate), ", ")))
	case d.Choice == loop.Reject && strings.TrimSpace(d.Note) == "" && len(d.Comments) == 0:
		return d, Refuse("a rejection needs a note that says what to change")
	}
	values, problems := gateValues(gate, d)
	if len(problems) > 0 {
		return d, &Refusal{Reasons: problems}
	}
	d.Values, d.Visit = values, m.State.open[0]
	return d, nil
}

// gateValues checks a decision's values against the gate's ask, and adds the defaults. A rejection needs no required
// value, because nobody should have to say how to ship the work that they are sending back.
func gateValues(gate *loop.Node, d Decision) (values map[string]string, problems []string) {
	values = map[string]string{}
	var names []string
	for _, in := range gate.Ask {
		names = append(names, in.Name)
		switch value := cmp.Or(d.Values[in.Name], in.Default); {
		case value == "" && in.Required && d.Choice != loop.Reject:
			problems = append(problems, fmt.Sprintf("the gate %s needs the value %q%s", gate.ID, in.Name, DescribeInput(in)))
		case value == "":
		case in.Choices != nil && !slices.Contains(in.Choices, value):
			problems = append(problems, fmt.Sprintf("the value %q cannot be %q%s", in.Name, value, DescribeInput(in)))
		default:
			values[in.Name] = value
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.Values)) {
		if !slices.Contains(names, name) {
			problems = append(problems, fmt.Sprintf("the gate %s asks for no value %q; it asks for %s", gate.ID, name, cmp.Or(strings.Join(names, ", "), "none")))
		}
	}
	if len(values) == 0 {
		return nil, problems // The journal leaves an empty map out, so it would come back as nil.
	}
	return values, problems
}

// DescribeInput returns an input's description and choices, for the end of a message.
func DescribeInput(in loop.Input) string {
	text := ""
	if in.Description != "" {
		text = ": " + in.Description
	}
	if in.Choices != nil {
		text += " (one of " + strings.Join(in.Choices, ", ") + ")"
	}
	return text
}
