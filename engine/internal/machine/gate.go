package machine

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Gate is what has been decided at a gate.
type Gate struct {
	InForce bool // the last decision has not been dropped
	History []Judgement
}

// Judgement is one decision at a gate.
type Judgement struct {
	Approved bool
	Note     string
	At       time.Time
	Judged   map[string]string // the SHA-256 of each file
}

// Decision returns approved or rejected.
func (j Judgement) Decision() string {
	if j.Approved {
		return "approved"
	}
	return "rejected"
}

// Last returns the gate's latest decision, in force or not.
func (g Gate) Last() (Judgement, bool) {
	if len(g.History) == 0 {
		return Judgement{}, false
	}
	return g.History[len(g.History)-1], true
}

// Decision is a person's verdict at a gate.
type Decision struct {
	Gate    string
	Approve bool
	Note    string // a rejection needs one
	// Seen holds the SHA-256 of each file as the person saw it. An approval is refused if one has changed since.
	Seen map[string]string
	// Visit, if set, is the index of the gate's visit that the person saw. The decision is refused at any other.
	Visit int
}

// Decide leaves a gate by a decision. Nothing else takes a gate's edges.
func (m Machine) Decide(d Decision) ([]Event, error) {
	gate := m.Loop.Node(d.Gate)
	switch {
	case gate == nil || gate.Kind != loop.Gate:
		return nil, Refuse(fmt.Sprintf("the loop has no gate %q; %s", d.Gate, m.describeRun()))
	case m.State.Phase() != AtGate || m.State.At != d.Gate:
		return nil, Refuse(fmt.Sprintf("the run does not wait at the gate %q: %s", d.Gate, m.describeRun()))
	case d.Visit != 0 && d.Visit != m.State.open[0]:
		return nil, Refuse(fmt.Sprintf("the run has left the gate %q and come back since you looked; look again", d.Gate))
	case !d.Approve && strings.TrimSpace(d.Note) == "":
		return nil, Refuse("a rejection needs a note that says what to change")
	}
	label := loop.Reject
	if d.Approve {
		label = loop.Approve
	}
	e, _ := gate.Edge(loop.OnDecision, label)
	judged, err := m.keepJudgedFiles(gate, d)
	if err != nil {
		return nil, err
	}
	move, err := m.humanMove(m.Loop.Node(e.To), label, d.Note)
	if err != nil {
		return nil, err
	}
	// The decision comes after the drop, which is of an earlier one.
	at := slices.IndexFunc(move, func(e Event) bool { return e.Moved != nil })
	return slices.Insert(move, at, Event{Decided: &Decided{Gate: gate.ID, Approved: d.Approve, Note: d.Note, Judged: judged}}), nil
}

// keepJudgedFiles keeps the files of a decision and returns their hashes. For an
// approval they are the very bytes that the guards accepted and the person saw.
func (m Machine) keepJudgedFiles(gate *loop.Node, d Decision) (map[string]string, error) {
	if len(gate.Freezes) == 0 {
		return nil, nil
	}
	judged := map[string]string{}
	for _, file := range m.gateFiles(gate) {
		hash, err := m.World.Keep(file)
		if err != nil {
			return nil, err
		}
		judged[file] = hash
	}
	if !d.Approve {
		return judged, nil
	}
	problems, err := m.guardFrozen(gate, GuardApprove)
	if err != nil {
		return nil, err
	}
	for _, file := range m.gateFiles(gate) {
		hash, err := m.World.Hash(file)
		if err != nil {
			return nil, err
		}
		if hash != judged[file] || d.Seen != nil && d.Seen[file] != hash {
			problems = append(problems, file+" changed since you looked at it; read it again, then decide")
		}
	}
	if len(problems) > 0 {
		return nil, &Refusal{Reasons: problems}
	}
	return judged, nil
}

func (s *State) applyDecided(e *Decided, at time.Time) {
	s.drop(e.Gate)
	j := Judgement{Approved: e.Approved, Note: e.Note, At: at, Judged: e.Judged}
	s.Gates[e.Gate] = Gate{InForce: true, History: append(slices.Clip(s.Gates[e.Gate].History), j)}
	if e.Approved {
		for file, hash := range e.Judged {
			s.Freezes[file] = Freeze{Hash: hash, Gate: e.Gate, At: at}
		}
	}
	s.addNotice(Notice{Kind: NoticeDecision, Subject: e.Gate, Value: j.Decision(), Note: e.Note, Text: j.Decision() + " " + e.Gate})
}

func (s *State) drop(gate string) {
	maps.DeleteFunc(s.Freezes, func(_ string, f Freeze) bool { return f.Gate == gate })
	if g, ok := s.Gates[gate]; ok {
		g.InForce = false
		s.Gates[gate] = g
	}
}
