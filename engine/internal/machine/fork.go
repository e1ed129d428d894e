package machine

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// edgeFork labels the move back to a gate with which a fork may begin.
const edgeFork = "fork"

// Fork marks the place in a journal up to which the history is that of another run.
type Fork struct {
	From  string `json:"from"`  // that run's id
	Visit int    `json:"visit"` // the index of its first visit that this run does not share
}

// Fork returns the events that turn the history before a visit into a new run of the loop next.
// If an approval does not hold for that loop and the present files, the new run goes back to the gate.
func (m Machine) Fork(fork Fork, next *loop.Loop, source Source) ([]Event, error) {
	if m.State.Phase() == Finishing {
		return nil, Refuse("the run had ended before its finally node; fork from an earlier visit")
	}
	if problems := m.identityProblems(next); len(problems) > 0 {
		return nil, &Refusal{Reasons: problems}
	}
	events := []Event{{Forked: &fork}, {Adopted: &source}}
	now := Machine{Loop: next, State: Clone(m.State), World: m.World}
	stale, err := now.staleApprovals()
	if err != nil {
		return nil, err
	}
	for _, gate := range stale {
		events = append(events, Event{Dropped: gate})
		now.State.drop(gate)
	}
	var back []loop.Step
	if gate := now.gateToRevisit(stale, m.wouldSkipGate(now)); gate != nil {
		back = []loop.Step{{From: m.State.At, Edge: edgeFork, To: gate.ID}}
		events = append(events, now.putBack(gate)...)
		events = append(events, Event{Noted: "back to " + gate.ID + ", which has not approved the present loop and files"},
			Event{Moved: &Moved{From: m.State.At, To: gate.ID, Edge: edgeFork}})
	} else if m.wouldSkipGate(now) {
		return nil, Refuse(fmt.Sprintf("in the edited loop, no path that this run's decisions allow leads to %q; fork from an earlier visit", m.State.At))
	}
	if violation := now.requireViolation(back...); violation != "" {
		return nil, Refuse("from that visit, " + violation + "; fork from an earlier one")
	}
	return events, nil
}

// staleApprovals returns the approved gates whose files have changed since, or that freeze other files in this version of the
// loop.
func (m Machine) staleApprovals() ([]string, error) {
	broken, err := m.Broken()
	var stale []string
	for _, n := range m.Loop.Nodes {
		last, _ := m.State.Gates[n.ID].Last()
		changed := slices.ContainsFunc(broken, func(file string) bool { return m.State.Freezes[file].Gate == n.ID })
		if n.Kind == loop.Gate && m.State.Gates[n.ID].InForce && last.Approved && (changed || !m.approved(n)) {
			stale = append(stale, n.ID)
		}
	}
	return stale, err
}

// gateToRevisit returns a gate that the run must pass again: one that it can reach, and whose approval leads to the current
// node. The gate is one of stale or, with anyUnapproved, any that has no approval in force.
func (m Machine) gateToRevisit(stale []string, anyUnapproved bool) *loop.Node {
	open := m.reachable(m.allowedByDecisions, "")
	for _, n := range m.Loop.Nodes {
		approve, isGate := n.Edge(loop.OnDecision, loop.Approve)
		if !isGate || !open[n.ID] || n.ID == m.State.At || m.approved(n) || !anyUnapproved && !slices.Contains(stale, n.ID) {
			continue
		}
		if m.reachableFrom(func(from *loop.Node, _ loop.Edge) bool { return from != n }, approve.To)[m.State.At] {
			return n
		}
	}
	return nil
}

func (s *State) applyForked(e *Fork) {
	s.Fork, s.StartedAt, s.NoCheckpoints, s.Workspace = e, s.UpdatedAt, "", nil
	s.Breakpoints, s.Pausing, s.pauseLifted, s.edit = nil, false, false, Edit{}
	clear(s.Sessions)
	s.allowed, s.Parent = nil, nil
	s.addNotice(Notice{Kind: NoticeControl, Text: fmt.Sprintf("forked from %s, before its visit %d", e.From, e.Visit)})
}
