package protocol

import (
	"context"
	"fmt"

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

// Decided is the reply of gate.
type Decided struct {
	OK       bool    `json:"ok"`
	Gate     string  `json:"gate"`
	Decision string  `json:"decision"`
	Status   string  `json:"status"`
	Note     *string `json:"note"`
}

// The decisions at a gate.
const (
	approved = "approved"
	rejected = "rejected"
)

// Gate records a decision.
func Gate(ctx context.Context, r *engine.Run, gate, decision, note string) (Decided, error) {
	if decision != approved && decision != rejected {
		return Decided{}, UsageError(fmt.Sprintf("the decision is approved or rejected, not %q", decision))
	}
	s, err := r.Decide(ctx, engine.Decision{Gate: gate, Approve: decision == approved, Note: note})
	if err != nil {
		return Decided{}, err
	}
	return Decided{OK: true, Gate: gate, Decision: decision, Status: status(s), Note: orNull(note)}, nil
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
