package view

import (
	"cmp"
	"maps"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Blocked is the status of a parked run.
const Blocked = "blocked"

// Run is run.json.
type Run struct {
	Config      Config            `json:"config"`
	Engine      string            `json:"engine"`
	Inputs      map[string]string `json:"inputs"`
	Status      string            `json:"status"`
	BlockedFrom *string           `json:"blockedFrom"`
	Warnings    []string          `json:"warnings"`
	Gates       map[string]Gate   `json:"gates"`
	History     []Transition      `json:"history"`
	Freezes     map[string]Freeze `json:"freezes"`
	Questions   []Question        `json:"questions"`
	Dispatches  []Dispatch        `json:"dispatches"`
	Tree

	// IterwardShapes has the run written as Iterward writes it.
	IterwardShapes bool `json:"-"`
}

// Config names the loop file.
type Config struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// Gate is a gate's decision in force, and all of its decisions.
type Gate struct {
	Decision *string     `json:"decision"`
	Note     *string     `json:"note"`
	At       Time        `json:"at"`
	History  []Judgement `json:"history"`
}

// Judgement is one decision at a gate.
type Judgement struct {
	Decision string            `json:"decision"`
	Note     *string           `json:"note"`
	At       Time              `json:"at"`
	Judged   map[string]string `json:"judged"`
	Values   map[string]string `json:"values,omitempty"`
	Comments []machine.Comment `json:"comments,omitempty"`
}

// Transition is an entry of the history.
type Transition struct {
	From  *string `json:"from"`
	To    string  `json:"to"`
	At    Time    `json:"at"`
	Note  *string `json:"note"`
	Human bool    `json:"human"`
}

// Freeze is a frozen file.
type Freeze struct {
	SHA256 string `json:"sha256"`
	By     string `json:"by"`
	At     Time   `json:"at"`
}

// Question is an entry of the ledger of questions.
type Question struct {
	ID         string  `json:"id"`
	File       string  `json:"file"`
	Status     string  `json:"status"`
	Chosen     *string `json:"chosen"`
	Answer     *string `json:"answer"`
	AskedAt    Time    `json:"askedAt"`
	ResolvedAt Time    `json:"resolvedAt"`
}

// Dispatch is a visit that writes a document.
type Dispatch struct {
	ID       int      `json:"id"`
	Name     string   `json:"name"`
	Agent    string   `json:"agent"`
	Attempt  int      `json:"attempt"`
	Document string   `json:"document"`
	Message  string   `json:"message"`
	OpenedAt Time     `json:"openedAt"`
	ClosedAt Time     `json:"closedAt"`
	Outcome  *string  `json:"outcome"`
	Fixes    []string `json:"fixes"`
}

// NewRun returns run.json for a state.
func NewRun(l *loop.Loop, s *machine.State) Run {
	r := Run{
		Config: Config{Path: s.Source.Path, SHA256: s.Source.Files[s.Source.Path]},
		Engine: "loopdesk", Inputs: map[string]string{}, Status: s.At, Warnings: list(s.Warnings),
		Gates: gates(l, s), History: history(s), Freezes: map[string]Freeze{}, Questions: []Question{}, Dispatches: []Dispatch{},
		Tree: newTree(s), IterwardShapes: l.IterwardShapes,
	}
	maps.Copy(r.Inputs, s.Inputs)
	if s.Park != nil {
		r.Status, r.BlockedFrom = Blocked, orNull(s.At)
	}
	questionIDs := map[string]string{}
	for _, q := range s.Questions {
		questionIDs[q.File] = q.ID
	}
	for file, f := range s.Freezes {
		r.Freezes[file] = Freeze{SHA256: f.Hash, By: cmp.Or(f.Gate, questionIDs[file]), At: Time(f.At)}
	}
	for _, q := range s.Questions {
		status := "resolved"
		if q.ResolvedAt.IsZero() {
			status = "pending"
		}
		r.Questions = append(r.Questions, Question{
			ID: q.ID, File: q.File, Status: status, Chosen: orNull(q.Option), Answer: orNull(q.Answer),
			AskedAt: Time(q.AskedAt), ResolvedAt: Time(q.ResolvedAt),
		})
	}
	for _, v := range s.Visits {
		if v.Dispatch > 0 {
			document := v.Document
			if l.IterwardShapes {
				document = render.Beside(v.RunPath, document)
			}
			r.Dispatches = append(r.Dispatches, Dispatch{
				ID: v.Dispatch, Name: v.Node, Agent: v.Agent, Attempt: v.Attempt, Document: document,
				Message: render.Message(l, s, v, v.RunPath), OpenedAt: Time(v.StartedAt), ClosedAt: Time(v.EndedAt),
				Outcome: orNull(v.Outcome), Fixes: list(v.Problems),
			})
		}
	}
	return r
}

func gates(l *loop.Loop, s *machine.State) map[string]Gate {
	all := map[string]Gate{}
	for _, n := range l.Nodes {
		if n.Kind == loop.Gate {
			all[n.ID] = Gate{History: []Judgement{}}
		}
	}
	for id, gate := range s.Gates {
		var g Gate
		for _, j := range gate.History {
			judged := map[string]string{}
			maps.Copy(judged, j.Judged)
			g.History = append(g.History, Judgement{
				Decision: j.Decision(), Note: orNull(j.Note), At: Time(j.At), Judged: judged, Values: j.Values, Comments: j.Comments,
			})
		}
		if last, ok := gate.Last(); ok && gate.InForce {
			g.Decision, g.Note, g.At = orNull(last.Decision()), orNull(last.Note), Time(last.At)
		}
		all[id] = g
	}
	return all
}

func history(s *machine.State) []Transition {
	all := make([]Transition, len(s.History))
	for i, t := range s.History {
		if t.Resume {
			t.From = Blocked
		}
		all[i] = Transition{From: orNull(t.From), To: cmp.Or(t.To, Blocked), At: Time(t.At), Note: orNull(t.Note), Human: t.Human}
	}
	return all
}
