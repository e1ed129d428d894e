package machine

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Start returns the events of a run's first record.
func (m Machine) Start(started Started, warnings []string) []Event {
	events := []Event{{Started: &started}}
	for _, w := range warnings {
		events = append(events, Event{Warned: w})
	}
	events = append(events, Event{Moved: &Moved{To: m.Loop.Entry}})
	return append(events, m.openGateOrStop(m.Loop.Node(m.Loop.Entry), false, 0)...)
}

// Advance makes the next move of a run that is Ready: it opens a visit, or
// does what a cap or a budget says. It returns nothing in any other phase.
func (m Machine) Advance(runPath string) ([]Event, error) {
	if m.State.Phase() != Ready {
		return nil, nil
	}
	switch v := m.State.openContainer(); {
	case v == nil:
	case v.Kind == loop.Each:
		return m.leaveEach(v)
	case v.Kind == loop.Subloop:
		return m.advanceSubloop(v)
	default:
		return m.advanceParallel(v)
	}
	n := m.node()
	if c := m.consultBefore(n); c != nil {
		return []Event{{Consulted: c}}, nil
	}
	if n.Kind.Traits().Holds {
		return m.openGateOrStop(n, false, 0), nil
	}
	if m.atCap(n) {
		return m.moveAtCap(n)
	}
	if park := m.ParkIfOverBudget(); park != nil {
		return park, nil
	}
	// A frozen file can change between the move into a node and its visit.
	if park, err := m.freezePark(); park != nil || err != nil {
		return []Event{{Parked: park}}, err
	}
	if m.pausesBefore(n) {
		return []Event{{Debug: &Debug{Paused: true}}}, nil
	}
	events, err := m.listItems(n)
	if err != nil {
		return nil, err
	}
	opened, err := m.newOpened(n, runPath)
	switch {
	case err != nil:
	case n.Kind == loop.If:
		return m.visitIf(n, opened)
	case n.Kind == loop.Subloop:
		opened.Subloop, err = m.planSubloop(n)
	case n.Kind == loop.Parallel:
		opened.Fan.Skipped, err = m.skippedBranches(n)
	}
	return slices.Concat(events, m.dropStaleFreeze(n), []Event{{Opened: opened}}), err
}

func (m Machine) newOpened(n *loop.Node, runPath string) (*Opened, error) {
	o := &Opened{Node: n.ID, Kind: n.Kind, Cap: n.MaxVisits, Agent: n.Agent, List: n.List, Resets: m.Loop.CountedPer(n.ID)}
	if n.Kind == loop.Parallel {
		o.Fan = &Fan{Branches: n.Branches, Max: n.Max, FailFast: n.FailFast, Enough: n.Enough}
	}
	if a := m.Loop.Agents[n.Agent]; a != nil {
		o.External = a.External
	}
	if n.Writes == "" {
		return o, nil
	}
	o.Artifact, o.RunPath = n.Writes, runPath
	o.Document = m.Loop.Artifact(n.Writes).FileAt(m.State.attempts[n.Writes] + 1)
	var err error
	o.Stamp, err = m.World.Stamp(o.Document)
	return o, err
}

func (m Machine) atCap(n *loop.Node) bool {
	return n.MaxVisits > 0 && m.State.counts[n.ID] >= n.MaxVisits
}

func (m Machine) moveAtCap(n *loop.Node) ([]Event, error) {
	reason := fmt.Sprintf("%s reached its cap of %d", n.ID, n.MaxVisits)
	e, ok := n.Edge(loop.OnCap, "")
	switch {
	case !ok:
		return []Event{EndCapReached.event(reason)}, nil
	case e.Parks():
		return []Event{{Parked: &Park{Cause: ByCap, Edge: e.Label, Reason: reason, Fixes: m.State.fixes[n.ID]}}}, nil
	}
	return m.follow(n, e, false)
}

// Opened begins a visit.
type Opened struct {
	Node     string       `json:"node"`
	Kind     loop.Kind    `json:"kind"`
	Cap      int          `json:"cap,omitempty"`
	Agent    string       `json:"agent,omitempty"`
	External bool         `json:"external,omitempty"`
	List     string       `json:"list,omitempty"`   // the each whose item it is for
	Resets   []string     `json:"resets,omitempty"` // the nodes whose counts start again
	Fan      *Fan         `json:"fan,omitempty"`
	Parent   int          `json:"parent,omitempty"` // the visit of a branch's parallel
	Subloop  *SubloopPlan `json:"subloop,omitempty"`
	Child    int          `json:"child,omitempty"` // the child that a step of the merge queue is for
	Artifact string       `json:"artifact,omitempty"`
	Document string       `json:"document,omitempty"`
	Stamp    string       `json:"stamp,omitempty"`   // the document's stamp when the visit opened
	RunPath  string       `json:"runPath,omitempty"` // the run as the caller spelled it
}
