package status

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Choice is one way to answer a need.
type Choice struct {
	Name    string `json:"name"`
	Command string `json:"command"` // Command is a line for a shell. Words in capitals are for the person to replace.
}

// OptionalMoves returns the moves that a person may make although no need asks for them, such as those from a rest.
func (r Run) OptionalMoves() []Choice {
	needs := r.Needs()
	return slices.DeleteFunc(r.transitions(), func(c Choice) bool {
		return slices.ContainsFunc(needs, func(n Need) bool { return slices.Contains(n.Choices, c) })
	})
}

// ref returns the run as an argument of a command line.
func (r Run) ref() string { return Quote(r.Path("")) }

func (r Run) decisions() []Choice {
	var choices []Choice
	for _, m := range r.Moves {
		if m.Kind != machine.MoveGate {
			continue
		}
		decision := Quote(machine.DecisionWord(m.Choice))
		if m.Choice == loop.Reject {
			decision += " --note 'WHAT TO CHANGE'"
		} else {
			decision += requiredValues(r.Loop.Node(m.Gate))
		}
		choices = append(choices, Choice{m.Choice, fmt.Sprintf("loopdesk gate %s --run %s --decision %s%s", Quote(m.Gate), r.ref(), decision, dropComment(m))})
	}
	return choices
}

// requiredValues returns a --set for each value that a gate cannot do without.
func requiredValues(gate *loop.Node) string {
	var flags strings.Builder
	for _, in := range gate.Ask {
		if in.Required && in.Default == "" {
			flags.WriteString(" --set " + Quote(in.Name+"=VALUE"))
		}
	}
	return flags.String()
}

func (r Run) transitions() []Choice {
	choices := []Choice{}
	for _, m := range r.Moves {
		if m.Kind == machine.MoveTransition {
			choices = append(choices, Choice{"move to " + m.To, fmt.Sprintf("loopdesk transition --run %s --to %s --note 'WHY'%s", r.ref(), Quote(m.To), dropComment(m))})
		}
	}
	return choices
}

// answers returns a choice for each option of a question, and one for an answer in the person's own words.
func (r Run) answers(id string, q document.Question) []Choice {
	command := fmt.Sprintf("loopdesk answer --run %s --id %s", r.ref(), Quote(id))
	var choices []Choice
	for _, o := range q.Options {
		choices = append(choices, Choice{o.Key, fmt.Sprintf("%s --option %s --answer %s", command, Quote(o.Key), Quote(o.Text))})
	}
	return append(choices, Choice{"answer", command + " --answer 'YOUR ANSWER'"})
}

func dropComment(m machine.Move) string {
	if m.DropsGate == "" {
		return ""
	}
	return "  # drops the approval at " + m.DropsGate
}

// Quote spells a word for a command line. A NUL, which no shell can pass on, becomes the replacement character.
func Quote(word string) string {
	quoted, _ := syntax.Quote(strings.ReplaceAll(word, "\x00", "\uFFFD"), syntax.LangBash) // Bash can quote every other byte.
	return quoted
}
