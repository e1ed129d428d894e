package protocol

import (
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

// Past is a dispatch that has closed.
type Past struct {
	ID      int    `json:"id"`
	Name    string `json:"name"`
	Agent   string `json:"agent"`
	Attempt int    `json:"attempt"`
	Outcome string `json:"outcome"`
	Minutes int    `json:"minutes"`
}

// Recorded is a human move, with the arguments of its call.
type Recorded struct {
	Call     string `json:"call"`
	ID       string `json:"id,omitempty"`
	Option   string `json:"option,omitempty"`
	Answer   string `json:"answer,omitempty"`
	Gate     string `json:"gate,omitempty"`
	Decision string `json:"decision,omitempty"`
	To       string `json:"to,omitempty"`
	Note     string `json:"note,omitempty"`
	At       string `json:"at"`
}

func closed(v *engine.Visit) bool { return v.Dispatch > 0 && !v.EndedAt.IsZero() }

// since lists the dispatches since the last human move.
func since(s engine.Snapshot) []Past {
	all := []Past{}
	for _, v := range s.SinceHuman() {
		if closed(v) {
			minutes := int(v.EndedAt.Sub(v.StartedAt).Round(time.Minute).Minutes())
			all = append(all, Past{ID: v.Dispatch, Name: v.Node, Agent: v.Agent, Attempt: v.Attempt, Outcome: v.Outcome, Minutes: minutes})
		}
	}
	return all
}

// recorded lists the human moves since the last dispatch closed.
func recorded(s engine.Snapshot) []Recorded {
	last := len(s.Visits)
	for last > 0 && !closed(s.Visit(last)) {
		last--
	}
	all := []Recorded{}
	for _, n := range s.Notices {
		if n.After < last {
			continue
		}
		switch at := moment(n.At); n.Kind {
		case engine.NoticeAnswer:
			all = append(all, Recorded{Call: string(engine.MoveAnswer), ID: n.Subject, Option: n.Value, Answer: n.Note, At: at})
		case engine.NoticeDecision:
			all = append(all, Recorded{Call: string(engine.MoveGate), Gate: n.Subject, Decision: n.Value, Note: n.Note, At: at})
		case engine.NoticeTransition:
			all = append(all, Recorded{Call: string(engine.MoveTransition), To: n.Value, Note: n.Note, At: at})
		default:
		}
	}
	return all
}
