package protocol

import (
	"context"
	"encoding/json"

	"github.com/loopdesk/loopdesk/engine"
)

// Shown is the reply of show. The raw fields are as in run.json.
type Shown struct {
	Status      string            `json:"status"`
	BlockedFrom *string           `json:"blockedFrom"`
	Inputs      json.RawMessage   `json:"inputs"`
	Gates       json.RawMessage   `json:"gates"`
	Questions   json.RawMessage   `json:"questions"`
	Freezes     json.RawMessage   `json:"freezes"`
	Warnings    json.RawMessage   `json:"warnings"`
	Opens       int               `json:"opens"`
	Dispatches  int               `json:"dispatches"`
	Open        *OpenDispatch     `json:"open"`
	ExitStatus  *engine.Status    `json:"exitStatus"`
	Outputs     map[string]string `json:"outputs,omitempty"`

	Condition engine.Condition `json:"condition"`

	Parent   string          `json:"parent,omitempty"`
	Children json.RawMessage `json:"children,omitempty"`
	Needs    []ChildNeed     `json:"needs,omitempty"`
}

// OpenDispatch is the dispatch that waits for its result.
type OpenDispatch struct {
	ID       int    `json:"id"`
	Step     string `json:"step"`
	Agent    string `json:"agent"`
	Attempt  int    `json:"attempt"`
	Document string `json:"document"`
	OpenedAt string `json:"openedAt"`
	Message  string `json:"message"`
}

// Show tells where a run stands.
func Show(ctx context.Context, r *engine.Run) (Reply, error) {
	s, err := r.Snapshot()
	if err != nil {
		return nil, err
	}
	shown, err := show(r, s)
	if err == nil {
		shown.Needs, err = childNeeds(ctx, r, s)
	}
	if err != nil || !s.Loop.IterwardShapes {
		return shown, err
	}
	return summarize(shown)
}

func show(r *engine.Run, s engine.Snapshot) (Shown, error) {
	view, err := s.MarshalJSON()
	if err != nil {
		return Shown{}, err
	}
	var run struct {
		Shown
		Dispatches []struct{} `json:"dispatches"`
	}
	if err := json.Unmarshal(view, &run); err != nil {
		return Shown{}, err
	}
	shown := run.Shown
	shown.Dispatches, shown.Open = len(run.Dispatches), openDispatch(r, s)
	shown.Condition = s.Condition()
	if s.Loop.Node(s.At).MaxVisits > 0 {
		shown.Opens = s.Count(s.At)
	}
	shown.Outputs = s.Outputs
	if s.Phase() == engine.Ended {
		shown.ExitStatus = &s.End.Status
	}
	return shown, nil
}

func openDispatch(r *engine.Run, s engine.Snapshot) *OpenDispatch {
	v := s.Dispatch()
	if v == nil {
		return nil
	}
	return &OpenDispatch{
		ID: v.Dispatch, Step: v.Node, Agent: v.Agent, Attempt: v.Attempt, Document: r.Path(v.Document),
		OpenedAt: moment(v.StartedAt), Message: r.Message(s, v),
	}
}
