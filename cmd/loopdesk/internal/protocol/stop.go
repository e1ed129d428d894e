package protocol

import (
	"context"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
)

// Stop is a run that only a person can move, or that has ended.
type Stop struct {
	Kind   string `json:"stop"`
	Status string `json:"status"`

	Questions []Pending `json:"questions,omitzero"`

	Gate    string    `json:"gate,omitempty"`
	Label   string    `json:"label,omitempty"`
	Freezes []string  `json:"freezes,omitzero"`
	Ask     []Asked   `json:"ask,omitempty"`
	Last    *Decision `json:"last,omitempty"`
	Changed []string  `json:"changed,omitzero"`

	Candidates []Candidate `json:"candidates,omitempty"`

	BlockedFrom string   `json:"blockedFrom,omitempty"`
	Reason      string   `json:"reason,omitempty"`
	Fixes       []string `json:"fixes,omitempty"`

	ExitStatus engine.Status     `json:"exitStatus,omitempty"`
	Outputs    map[string]string `json:"outputs,omitempty"`

	Moves    []Offer    `json:"moves"`
	Warnings []string   `json:"warnings"`
	Since    []Past     `json:"since"`
	Recorded []Recorded `json:"recorded"`
}

// Pending is a question that waits for its answer.
type Pending struct {
	ID   string `json:"id"`
	File string `json:"file"`
}

// Decision is an earlier decision at a gate.
type Decision struct {
	Decision string `json:"decision"`
	At       string `json:"at"`
}

// Offer is a move that a person can make at a stop.
type Offer struct {
	Call     string   `json:"call"`
	ID       string   `json:"id,omitempty"`
	Gate     string   `json:"gate,omitempty"`
	Decision string   `json:"decision,omitempty"`
	To       string   `json:"to,omitempty"`
	Item     string   `json:"item,omitempty"`
	Resumes  bool     `json:"resumes,omitempty"`
	Freezes  []string `json:"freezes,omitempty"`
	Drops    *Drops   `json:"drops,omitempty"`
}

// Drops is the freeze that a move ends.
type Drops struct {
	Gate  string   `json:"gate"`
	Files []string `json:"files"`
}

func stopAt(ctx context.Context, r *engine.Run, s engine.Snapshot) (*Stop, error) {
	moves, err := r.Moves(ctx, s)
	if err != nil {
		return nil, err
	}
	stop := &Stop{Kind: "status", Status: status(s), Moves: []Offer{}, Warnings: list(s.Warnings), Since: since(s), Recorded: recorded(s)}
	for _, m := range moves {
		stop.Moves = append(stop.Moves, offer(r, m))
	}
	switch s.Phase() {
	case engine.Asking:
		stop.Kind = "questions"
		var questions []engine.Question
		questions, err = r.Questions(s)
		for _, q := range questions {
			stop.Questions = append(stop.Questions, Pending{ID: q.ID, File: r.Path(q.File)})
		}
	case engine.AtGate:
		err = stop.atGate(r, s)
	case engine.Parked:
		stop.Kind, stop.BlockedFrom = blocked, s.At
		if s.Loop.IterwardShapes {
			stop.Reason = parkNote(r, s)
		} else {
			stop.Reason, stop.Fixes = s.Park.Reason, s.Park.Fixes
		}
	case engine.AtChildren:
		stop.Kind, stop.Reason = string(engine.AtChildren), s.Condition().Reason
	case engine.Picking:
		stop.atPick(s)
	case engine.Paused:
		stop.Reason = s.Condition().Reason + "; loopdesk resume goes on"
	case engine.Ended:
		stop.ExitStatus, stop.Reason, stop.Outputs = s.End.Status, s.End.Reason, s.Outputs
	default:
	}
	return stop, err
}

func (stop *Stop) atGate(r *engine.Run, s engine.Snapshot) error {
	gate := s.Loop.Node(s.At)
	stop.Kind, stop.Gate, stop.Label, stop.Freezes = "gate", gate.ID, r.Label(s), []string{}
	for _, name := range gate.Freezes {
		stop.Freezes = append(stop.Freezes, r.Path(s.Loop.Artifact(name).File))
	}
	stop.Ask = asked(gate)
	last, decided := s.Gates[gate.ID].Last()
	if !decided {
		return nil
	}
	stop.Last, stop.Changed = &Decision{Decision: last.Decision(), At: moment(last.At)}, []string{}
	documents, err := r.Documents(s)
	for _, d := range documents {
		if slices.Contains(gate.Freezes, d.Artifact) && d.Hash != last.Judged[d.File] {
			stop.Changed = append(stop.Changed, r.Path(d.File))
		}
	}
	return err
}

func offer(r *engine.Run, m engine.Move) Offer {
	o := Offer{Call: string(m.Kind), ID: m.Question, Gate: m.Gate, To: m.To, Resumes: m.Resumes, Freezes: paths(r, m.Freezes)}
	if m.Kind == engine.MoveGate {
		o.Decision = decisionWord(m.Choice)
	}
	if m.DropsGate != "" {
		o.Drops = &Drops{Gate: m.DropsGate, Files: paths(r, m.DropsFiles)}
	}
	return o
}

func paths(r *engine.Run, files []string) []string {
	spelled := make([]string, len(files))
	for i, file := range files {
		spelled[i] = r.Path(file)
	}
	return spelled
}
