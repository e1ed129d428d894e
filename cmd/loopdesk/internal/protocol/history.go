package protocol

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

// Past is a dispatch that has closed.
type Past struct {
	ID      int     `json:"id"`
	Name    string  `json:"name"`
	Agent   string  `json:"agent"`
	Attempt int     `json:"attempt"`
	Outcome string  `json:"outcome"`
	Minutes float64 `json:"minutes"`
	Fixes   string  `json:"fixes,omitempty"` // the first fixesWidth characters
}

const fixesWidth = 300

// Recorded is a human move, with the arguments of its call.
type Recorded struct {
	Call     string `json:"call"`
	ID       string `json:"id,omitempty"`
	Option   string `json:"option,omitempty"`
	Chosen   string `json:"chosen,omitempty"` // Iterward's name for Option
	Answer   string `json:"answer,omitempty"`
	Gate     string `json:"gate,omitempty"`
	Decision string `json:"decision,omitempty"`
	From     string `json:"from,omitempty"`
	To       string `json:"to,omitempty"`
	Note     string `json:"note,omitempty"`
	At       string `json:"at"`
}

func closed(v *engine.Visit) bool { return v.Dispatch > 0 && !v.EndedAt.IsZero() }

// since lists the dispatches since the last human move.
func since(s engine.Snapshot) []Past {
	all := []Past{}
	precision := time.Minute
	if s.Loop.IterwardShapes {
		precision = time.Minute / 10
	}
	for _, v := range s.SinceHuman() {
		if closed(v) {
			all = append(all, Past{
				ID: v.Dispatch, Name: v.Node, Agent: v.Agent, Attempt: v.Attempt, Outcome: v.Outcome,
				Minutes: v.EndedAt.Sub(v.StartedAt).Round(precision).Seconds() / 60,
				Fixes:   fmt.Sprintf("%.*s", fixesWidth, strings.Join(v.Problems, "\n")),
			})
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
			answer := Recorded{Call: string(engine.MoveAnswer), ID: n.Subject, Chosen: n.Value, Answer: n.Note, At: at}
			if !s.Loop.IterwardShapes {
				answer.Option = n.Value
			}
			all = append(all, answer)
		case engine.NoticeDecision:
			all = append(all, Recorded{Call: string(engine.MoveGate), Gate: n.Subject, Decision: n.Value, Note: n.Note, At: at})
		case engine.NoticeTransition:
			all = append(all, Recorded{Call: string(engine.MoveTransition), From: movedFrom(s, n), To: n.Value, Note: n.Note, At: at})
		default:
		}
	}
	return all
}

// movedFrom returns the status that the run had before the transition of a notice.
func movedFrom(s engine.Snapshot, n engine.Notice) string {
	for _, t := range slices.Backward(s.History) {
		if t.Resume && t.At.Equal(n.At) && t.From == n.Subject && t.To == n.Value {
			return blocked
		}
	}
	return n.Subject
}
