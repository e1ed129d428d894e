package machine

import "github.com/loopdesk/loopdesk/engine/loop"

// MoveKind names the call that makes a human move.
type MoveKind string

// The kinds of human move.
const (
	MoveAnswer     MoveKind = "answer"
	MoveGate       MoveKind = "gate"
	MoveTransition MoveKind = "transition"
)

// Move is something that a person can do to a run as it stands.
type Move struct {
	Kind     MoveKind
	Question string   // for an answer
	Gate     string   // for a decision
	Approve  bool     // for a decision
	Choice   string   // for a decision: the key of the gate's on
	To       string   // where a decision or a transition leads
	Resumes  bool     // it leads back into the node that the run parked from
	Freezes  []string // the files that it freezes

	DropsGate  string   // the gate whose freeze it drops
	DropsFiles []string // the files of that freeze
}

// Moves lists the human moves: answers, then decisions, then transitions.
func (m Machine) Moves() ([]Move, error) {
	if !m.movable() {
		return nil, nil
	}
	var moves []Move
	for _, q := range m.State.Pending() {
		moves = append(moves, Move{Kind: MoveAnswer, Question: q.ID, Freezes: []string{q.File}})
	}
	if m.State.Phase() == AtGate {
		gate := m.node()
		for _, choice := range Choices(gate) {
			e, _ := gate.Edge(loop.OnDecision, choice)
			move := Move{Kind: MoveGate, Gate: gate.ID, Choice: choice, To: e.To}
			if choice == loop.Approve {
				move.Approve, move.Freezes = true, m.gateFiles(gate)
			}
			moves = append(moves, m.withDrops(move))
		}
	}
	edges, err := m.humanEdges()
	for _, e := range edges {
		moves = append(moves, m.withDrops(Move{Kind: MoveTransition, To: e.To, Resumes: e.Label == EdgeResume}))
	}
	return moves, err
}

func (m Machine) withDrops(move Move) Move {
	gate := m.gateDroppedBy(m.Loop.Node(move.To))
	if files := m.frozenBy(gate); len(files) > 0 {
		move.DropsGate, move.DropsFiles = gate, files
	}
	return move
}
