package protocol

import (
	"context"

	"github.com/loopdesk/loopdesk/engine"
)

// Answer is one answer as a caller gives it.
type Answer struct {
	ID     string `json:"id"`
	Option string `json:"option,omitempty"`
	Answer string `json:"answer"`
}

// Answered is the reply of answer.
type Answered struct {
	OK       bool     `json:"ok"`
	Answered []Chosen `json:"answered"`
	Pending  []string `json:"pending"`
}

// Chosen is a question and the option that was chosen.
type Chosen struct {
	ID     string  `json:"id"`
	Chosen *string `json:"chosen"`
}

// AnswerAll records all of the answers or none.
func AnswerAll(ctx context.Context, r *engine.Run, answers []Answer) (Answered, error) {
	if s, err := r.Snapshot(); err == nil && s.Loop.IterwardShapes {
		if err := checkAnswers(s, answers); err != nil {
			return Answered{}, err
		}
	}
	reply := Answered{OK: true, Pending: []string{}}
	var given []engine.Answer
	for _, a := range answers {
		given = append(given, engine.Answer{ID: a.ID, Option: a.Option, Text: a.Answer})
		reply.Answered = append(reply.Answered, Chosen{ID: a.ID, Chosen: orNull(a.Option)})
	}
	s, err := r.Answer(ctx, given...)
	if err != nil {
		return Answered{}, err
	}
	for _, q := range s.Pending() {
		reply.Pending = append(reply.Pending, q.ID)
	}
	return reply, nil
}

// Transitioned is the reply of transition.
type Transitioned struct {
	OK          bool    `json:"ok"`
	Status      string  `json:"status"`
	BlockedFrom *string `json:"blockedFrom"`
}

// Transition records a human move.
func Transition(ctx context.Context, r *engine.Run, to, note string) (Transitioned, error) {
	s, err := r.Transition(ctx, to, note)
	if err != nil {
		return Transitioned{}, err
	}
	return Transitioned{OK: true, Status: status(s), BlockedFrom: blockedFrom(s)}, nil
}

func status(s engine.Snapshot) string {
	if s.Park != nil {
		return blocked
	}
	return s.At
}

func blockedFrom(s engine.Snapshot) *string {
	if s.Park == nil {
		return nil
	}
	return &s.At
}
