package view

import (
	"cmp"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// These types are run.json as Iterward writes it. It leaves out what has no value, where a YAML loop's has null.
// Each embeds the type that it differs from, and hides the fields that differ.
type (
	plainRun Run // It has no MarshalJSON.

	iterwardRun struct {
		plainRun
		Inputs      map[string]string       `json:"inputs"`
		BlockedFrom *string                 `json:"blockedFrom,omitempty"`
		Gates       map[string]iterwardGate `json:"gates"`
		History     []iterwardTransition    `json:"history"`
		Questions   []iterwardQuestion      `json:"questions"`
		Dispatches  []iterwardDispatch      `json:"dispatches"`
	}
	iterwardGate struct {
		Decision *string             `json:"decision,omitempty"`
		Note     *string             `json:"note,omitempty"`
		At       Time                `json:"at,omitzero"`
		History  []iterwardJudgement `json:"history"`
	}
	iterwardJudgement struct {
		Judgement
		Note *string `json:"note,omitempty"`
	}
	iterwardTransition struct {
		Transition
		Note  *string `json:"note,omitempty"`
		Human bool    `json:"human,omitempty"`
	}
	iterwardQuestion struct {
		Question
		Chosen     *string `json:"chosen,omitempty"`
		Answer     *string `json:"answer,omitempty"`
		ResolvedAt Time    `json:"resolvedAt,omitzero"`
	}
	iterwardDispatch struct {
		Dispatch
		ClosedAt Time     `json:"closedAt,omitzero"`
		Outcome  *string  `json:"outcome,omitempty"`
		Fixes    []string `json:"fixes,omitempty"`
	}
)

// MarshalJSON implements json.Marshaler.
func (r Run) MarshalJSON() ([]byte, error) {
	if r.IterwardShapes {
		return json.Marshal(r.asIterward())
	}
	return json.Marshal(plainRun(r))
}

func (r Run) asIterward() iterwardRun {
	out := iterwardRun{
		plainRun: plainRun(r), Inputs: maps.Clone(r.Inputs), BlockedFrom: r.BlockedFrom, Gates: map[string]iterwardGate{},
		History: []iterwardTransition{}, Questions: []iterwardQuestion{}, Dispatches: []iterwardDispatch{},
	}
	maps.DeleteFunc(out.Inputs, func(_, value string) bool { return strings.TrimSpace(value) == "" })
	for id, g := range r.Gates {
		gate := iterwardGate{Decision: g.Decision, Note: g.Note, At: g.At}
		for _, j := range g.History {
			gate.History = append(gate.History, iterwardJudgement{Judgement: j, Note: j.Note})
		}
		if gate.History != nil {
			out.Gates[id] = gate
		}
	}
	for _, t := range r.History {
		if t.From != nil { // The start is no move.
			out.History = append(out.History, iterwardTransition{Transition: t, Note: t.Note, Human: t.Human})
		}
	}
	for _, q := range r.Questions {
		question := iterwardQuestion{Question: q}
		if !q.ResolvedAt.IsZero() {
			question.Chosen, question.Answer, question.ResolvedAt = cmp.Or(q.Chosen, new("custom")), cmp.Or(q.Answer, new("")), q.ResolvedAt
		}
		out.Questions = append(out.Questions, question)
	}
	for _, d := range r.Dispatches {
		out.Dispatches = append(out.Dispatches, iterwardDispatch{Dispatch: d, ClosedAt: d.ClosedAt, Outcome: d.Outcome, Fixes: d.Fixes})
	}
	return out
}

// SeenFrom returns the run with paths of documents that a process in root can open. The run's folder is runDir.
func (r Run) SeenFrom(root, runDir string) Run {
	r.Dispatches = slices.Clone(r.Dispatches)
	for i, d := range r.Dispatches {
		r.Dispatches[i].Document = PathFrom(root, d.Document, filepath.Join(runDir, filepath.Base(d.Document)))
	}
	return r
}

// PathFrom returns a path as it was spelled if it leads from root to the absolute path, and otherwise the absolute path.
func PathFrom(root, spelled, absolute string) string {
	if filepath.Join(root, spelled) == absolute {
		return spelled
	}
	return absolute
}
