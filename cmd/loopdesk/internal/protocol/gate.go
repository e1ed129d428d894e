package protocol

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Verdict is a decision at a gate as a caller gives it.
type Verdict struct {
	Gate, Decision, Note string
	Comments             []Comment
	Values               map[string]string
}

// Decided is the reply of gate.
type Decided struct {
	OK       bool              `json:"ok"`
	Gate     string            `json:"gate"`
	Decision string            `json:"decision"`
	Status   string            `json:"status"`
	Note     *string           `json:"note"`
	Values   map[string]string `json:"values,omitempty"`
	Comments []engine.Comment  `json:"comments,omitempty"`
}

// Asked is a value that a gate asks for.
type Asked struct {
	Name        string   `json:"name"`
	Required    bool     `json:"required"`
	Description string   `json:"description,omitempty"`
	Default     string   `json:"default,omitempty"`
	Choices     []string `json:"choices,omitempty"`
}

// The decisions that every gate has.
const (
	approved = "approved"
	rejected = "rejected"
)

// Gate records a decision.
func Gate(ctx context.Context, r *engine.Run, v Verdict) (Decided, error) {
	s, err := r.Snapshot()
	if err != nil {
		return Decided{}, err
	}
	word := decisionWord(v.Decision)
	if words := Decisions(s.Loop.Node(v.Gate)); !slices.Contains(words, word) {
		last := len(words) - 1
		return Decided{}, UsageError(fmt.Sprintf("the decision is %s or %s, not %q", strings.Join(words[:last], ", "), words[last], v.Decision))
	}
	d := engine.Decision{Gate: v.Gate, Approve: word == approved, Note: v.Note, Values: v.Values}
	if word != approved && word != rejected {
		d.Choice = word
	}
	d.Comments, err = engineComments(r, s, v.Comments)
	if err != nil {
		return Decided{}, err
	}
	s, err = r.Decide(ctx, d)
	if err != nil {
		return Decided{}, err
	}
	made, _ := s.Gates[v.Gate].Last()
	return Decided{OK: true, Gate: v.Gate, Decision: word, Status: status(s), Note: orNull(v.Note), Values: made.Values, Comments: made.Comments}, nil
}

// Decisions returns the words that decide at a gate. For nil, or another kind of node, they are the two that every gate has.
func Decisions(gate *loop.Node) []string {
	if gate == nil {
		return []string{approved, rejected}
	}
	return append([]string{approved, rejected}, slices.Sorted(maps.Keys(otherChoices(gate)))...)
}

// decisionWord returns the key of a gate's on as the protocol spells it.
func decisionWord(choice string) string {
	switch choice {
	case loop.Approve:
		return approved
	case loop.Reject:
		return rejected
	}
	return choice
}

// otherChoices returns the target of each of a gate's choices but approve and reject.
func otherChoices(gate *loop.Node) map[string]string {
	targets := map[string]string{}
	for _, e := range gate.Edges {
		if e.Kind == loop.OnDecision && e.Label != loop.Approve && e.Label != loop.Reject {
			targets[e.Label] = e.To
		}
	}
	return targets
}

func asked(gate *loop.Node) []Asked {
	var all []Asked
	for _, in := range gate.Ask {
		all = append(all, Asked{Name: in.Name, Required: in.Required, Description: in.Description, Default: in.Default, Choices: in.Choices})
	}
	return all
}
