package protocol

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Compiled is the reply of compile.
type Compiled struct {
	Config Reply `json:"config"`
}

type config struct {
	Name      string           `json:"name"`
	Inputs    inputs           `json:"inputs"`
	Start     string           `json:"start"`
	Preflight *check           `json:"preflight,omitempty"`
	Questions *questions       `json:"questions,omitempty"`
	Artifacts object[artifact] `json:"artifacts"`
	Steps     object[step]     `json:"steps"`
	Gates     object[gate]     `json:"gates"`
	Stops     object[entered]  `json:"stops"`
	Human     object[[]string] `json:"human"`
	Limits    limits           `json:"limits"`
}

// iterwardConfig is a config in Iterward's shape.
type iterwardConfig struct {
	config
	Questions string `json:"questions,omitempty"` // a JavaScript regular expression; it hides the field of config
	OnAnswer  *check `json:"onAnswer,omitempty"`
	SHA256    string `json:"sha256"`
}

type inputs struct {
	Required []string `json:"required"`
	Optional []string `json:"optional,omitzero"`
}

type questions struct {
	File     string `json:"file"`
	OnAnswer *check `json:"onAnswer,omitempty"`
}

type artifact struct {
	File  string `json:"file"`
	Guard *check `json:"guard,omitempty"`
}

type entered struct {
	OnEnter *check `json:"onEnter,omitempty"`
}

type step struct {
	Agent    string         `json:"agent,omitempty"`
	Writes   string         `json:"writes,omitempty"`
	Outcomes object[target] `json:"outcomes"`
	entered
}

type gate struct {
	Label   string            `json:"label"`
	Freezes []string          `json:"freezes"`
	Approve string            `json:"approve"`
	Reject  string            `json:"reject"`
	Choices map[string]string `json:"choices,omitempty"` // where each other key of on leads
	Ask     []Asked           `json:"ask,omitempty"`
	entered
}

type limits struct {
	Opens int `json:"opens"`
}

// Compile returns a loop with every outcome resolved to its target. It runs none of the loop's code.
func Compile(path string) (Compiled, error) {
	l, err := load(path)
	if err != nil {
		return Compiled{}, err
	}
	c := config{Name: l.Name, Inputs: inputs{[]string{}, []string{}}, Start: l.Entry, Preflight: (*check)(l.Preflight), Limits: limits{l.Limits.Opens}}
	for _, in := range l.Inputs {
		if in.Required {
			c.Inputs.Required = append(c.Inputs.Required, in.Name)
		} else {
			c.Inputs.Optional = append(c.Inputs.Optional, in.Name)
		}
	}
	if q := l.Questions; q != nil {
		c.Questions = &questions{File: q.File, OnAnswer: (*check)(q.OnAnswer)}
	}
	for _, a := range l.Artifacts {
		c.Artifacts.add(a.Name, artifact{File: a.File, Guard: (*check)(a.Guard)})
	}
	for _, n := range l.Nodes {
		c.addNode(n)
	}
	if l.IterwardShapes {
		return Compiled{c.inIterwardShape(l)}, nil
	}
	return Compiled{c}, nil
}

func (c *config) inIterwardShape(l *loop.Loop) iterwardConfig {
	shaped := iterwardConfig{config: *c, SHA256: fmt.Sprintf("%x", sha256.Sum256(l.Sources[l.Path]))}
	if len(c.Inputs.Optional) == 0 {
		shaped.Inputs.Optional = nil
	}
	if q := c.Questions; q != nil {
		before, after, _ := strings.Cut(q.File, "{n}")
		shaped.Questions = "/^" + regexp.QuoteMeta(before) + `(\d+)` + regexp.QuoteMeta(after) + "$/"
		shaped.OnAnswer = q.OnAnswer
	}
	return shaped
}

func (c *config) addNode(n *loop.Node) {
	var human []string
	var outcomes object[target]
	for _, e := range n.Edges {
		switch {
		case e.Kind == loop.OnHuman:
			human = append(human, e.To)
		case e.Pattern != nil:
			outcomes.add(fmt.Sprintf("%s %s", e.Label, e.Pattern.Source), target(e))
		case e.Kind != loop.OnCap || !e.Parks():
			outcomes.add(e.Label, target(e))
		}
	}
	if len(human) > 0 {
		c.Human.add(n.ID, human)
	}
	switch entry := (entered{(*check)(n.OnEnter)}); n.Kind {
	case loop.Stop:
		c.Stops.add(n.ID, entry)
	case loop.Gate:
		approve, _ := n.Edge(loop.OnDecision, loop.Approve)
		reject, _ := n.Edge(loop.OnDecision, loop.Reject)
		c.Gates.add(n.ID, gate{
			Label: n.Label, Freezes: list(n.Freezes), Approve: approve.To, Reject: reject.To, Choices: otherChoices(n), Ask: asked(n), entered: entry,
		})
	default:
		if n.Kind.Traits().Launches {
			c.Steps.add(n.ID, step{Agent: n.Agent, Writes: n.Writes, Outcomes: outcomes, entered: entry})
		}
	}
}
