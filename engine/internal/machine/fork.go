package machine

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// edgeFork labels the move back to a gate with which a fork may begin.
const edgeFork = "fork"

// Fork says that all before it is the history of another run.
type Fork struct {
	From  string `json:"from"`  // that run's id
	Visit int    `json:"visit"` // the index of its first visit that this run does not share
}

// Fork makes a run that stands before a visit the beginning of a new one, on the next version of
// its loop. Where an approval does not hold for that version and the files as they are, it goes back to the gate.
func (m Machine) Fork(fork Fork, next *loop.Loop, source Source) ([]Event, error) {
	if problems := m.strangers(next); len(problems) > 0 {
		return nil, &Refusal{Reasons: problems}
	}
	events := []Event{{Forked: &fork}, {Adopted: &source}}
	now := Machine{Loop: next, State: Clone(m.State), World: m.World}
	void, err := now.voidApprovals()
	if err != nil {
		return nil, err
	}
	for _, gate := range void {
		events = append(events, Event{Dropped: gate})
		now.State.drop(gate)
	}
	var back []loop.Step
	if gate := now.gateToPass(void, m.passesGate(now)); gate != nil {
		back = []loop.Step{{From: m.State.At, Edge: edgeFork, To: gate.ID}}
		events = append(events, now.putBack(gate)...)
		events = append(events, Event{Noted: "back to " + gate.ID + ", which has not approved what this run goes by"},
			Event{Moved: &Moved{From: m.State.At, To: gate.ID, Edge: edgeFork}})
	} else if m.passesGate(now) {
		return nil, Refuse(fmt.Sprintf("in the edited loop, no path that this run's decisions allow leads to %q; fork from an earlier visit", m.State.At))
	}
	if breach := now.breach(back...); breach != "" {
		return nil, Refuse("from that visit, " + breach + "; fork from an earlier one")
	}
	return events, nil
}

// voidApprovals returns the gates whose approvals are not of the files that they now freeze, as those are now.
func (m Machine) voidApprovals() ([]string, error) {
	broken, err := m.Broken()
	var void []string
	for _, n := range m.Loop.Nodes {
		last, _ := m.State.Gates[n.ID].Last()
		changed := slices.ContainsFunc(broken, func(file string) bool { return m.State.Freezes[file].Gate == n.ID })
		if n.Kind == loop.Gate && m.State.Gates[n.ID].InForce && last.Approved && (changed || !m.approved(n)) {
			void = append(void, n.ID)
		}
	}
	return void, err
}

// gateToPass returns a gate that the run can come to, and whose approval leads on to where
// it stands. It is one of void or, with barred, any that has no approval in force.
func (m Machine) gateToPass(void []string, barred bool) *loop.Node {
	open := m.reachable(m.byHistory, "")
	for _, n := range m.Loop.Nodes {
		approve, isGate := n.Edge(loop.OnDecision, loop.Approve)
		if !isGate || !open[n.ID] || n.ID == m.State.At || m.approved(n) || !barred && !slices.Contains(void, n.ID) {
			continue
		}
		if m.spread(func(from *loop.Node, _ loop.Edge) bool { return from != n }, approve.To)[m.State.At] {
			return n
		}
	}
	return nil
}

func (s *State) forked(e *Fork) {
	s.Fork, s.StartedAt, s.NoCheckpoints = e, s.UpdatedAt, ""
	s.Breakpoints, s.Pausing, s.released, s.edit = nil, false, false, Edit{}
	clear(s.Sessions)
	s.notice(Notice{Kind: NoticeControl, Text: fmt.Sprintf("forked from %s, before its visit %d", e.From, e.Visit)})
}
