package machine

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Debug is an action of the debugger. Exactly one field is set. None of them moves the run, so none can skip a gate.
type Debug struct {
	Breakpoints *[]string `json:"breakpoints,omitempty"` // replaces the whole list
	Pause       bool      `json:"pause,omitempty"`       // a person asks for a pause
	Paused      bool      `json:"paused,omitempty"`
	Continue    bool      `json:"continue,omitempty"`
	Step        bool      `json:"step,omitempty"`
	Edit        *Edit     `json:"edit,omitempty"`
}

// Edit is a prompt or command that a person wrote for one visit.
type Edit struct {
	Kind loop.Kind `json:"kind"`
	Hash string    `json:"hash"` // of its copy in the store
}

// NextEdited reports whether a person has edited the prompt or command of a paused run's next visit.
func (s *State) NextEdited() bool { return s.edit.Hash != "" }

// pausesBefore reports whether the run pauses before the visit of a node.
func (m Machine) pausesBefore(n *loop.Node) bool {
	s := m.State
	return !s.pauseLifted && (s.Pausing || slices.Contains(s.Breakpoints, n.ID))
}

// Break sets the breakpoints. A gate, a stop or a branch cannot have one.
func (m Machine) Break(nodes []string) ([]Event, error) {
	nodes = append([]string{}, slices.Compact(slices.Sorted(slices.Values(nodes)))...)
	for _, id := range nodes {
		// An adopted loop may have changed the node of a breakpoint that is set already.
		switch n, isNew := m.Loop.Node(id), !slices.Contains(m.State.Breakpoints, id); {
		case n == nil && isNew:
			return nil, Refuse(fmt.Sprintf("the run's loop has no node %q to break at", id))
		case n == nil:
		case n.Kind.Traits().Holds:
			return nil, Refuse(fmt.Sprintf("%s is a %s, and runs nothing; break at a node before or after it", id, n.Kind))
		case id == m.Loop.Finally && isNew:
			return nil, Refuse(id + " is the finally node, which nothing holds back; break at a node before it")
		case n.Parent != "":
			return nil, Refuse(fmt.Sprintf("%s is a branch; break at %s", id, n.Parent))
		}
	}
	if slices.Equal(nodes, m.State.Breakpoints) {
		return nil, nil
	}
	return []Event{{Debug: &Debug{Breakpoints: &nodes}}}, nil
}

// Pause makes the run pause before its next visit.
func (m Machine) Pause() ([]Event, error) {
	switch s := m.State; {
	case s.End != nil && !s.End.Resumable:
		return nil, Refuse("there is nothing to pause: " + m.describeRun())
	case s.paused || s.Pausing && (s.holdsChildren || s.OpenSubloop() == nil):
		return nil, nil
	}
	return []Event{{Debug: &Debug{Pause: true}}}, nil
}

// Continue lifts a pause, or withdraws the request for one. With step, the run pauses again after one visit.
func (m Machine) Continue(step bool) ([]Event, error) {
	if s := m.State; !s.paused && !s.Pausing {
		return nil, Refuse("the run is not paused: " + m.describeRun())
	}
	return []Event{{Debug: &Debug{Continue: !step, Step: step}}}, nil
}

// Upcoming returns the state that a paused run will have once its next visit has opened.
func (m Machine) Upcoming() (*State, error) {
	if m.State.Phase() != Paused {
		return nil, Refuse("the run is not paused: " + m.describeRun())
	}
	if m.State.OpenSubloop() != nil {
		return m.State, nil
	}
	opened, err := m.newOpened(m.node(), "")
	if err != nil {
		return nil, err
	}
	s := Clone(m.State)
	s.applyOpened(opened, s.UpdatedAt)
	return s, nil
}

// Edit replaces the prompt or command of a paused run's next visit with the text that is stored under hash.
func (m Machine) Edit(hash string) ([]Event, error) {
	s, err := m.Upcoming()
	if err != nil {
		return nil, err
	}
	if v := s.Latest(s.At); !v.Launched() || v.Kind == loop.Commit || v.Kind == loop.Revert {
		return nil, Refuse(s.At + " has no prompt or command to edit")
	}
	return []Event{{Debug: &Debug{Edit: &Edit{Kind: m.node().Kind, Hash: hash}}}}, nil
}

func (s *State) applyDebug(e *Debug) {
	var text string
	if e.Pause || e.Continue || e.Step {
		s.holdsChildren = e.Pause && s.OpenSubloop() != nil
	}
	switch {
	case e.Breakpoints != nil:
		s.Breakpoints = *e.Breakpoints
		return
	case e.Pause:
		s.Pausing, s.pauseLifted, text = true, false, "asked to pause"
	case e.Paused:
		s.Pausing, s.paused, text = false, true, "paused before "+s.At
	case e.Edit != nil:
		s.edit, text = *e.Edit, "edited the next visit of "+s.At
	case e.Step:
		s.Pausing, s.pauseLifted, s.paused, text = true, s.paused, false, "stepped"
	default:
		s.Pausing, s.pauseLifted, s.paused, text = false, s.paused, false, "continued"
	}
	s.addNotice(Notice{Kind: NoticeControl, Subject: s.At, Text: text})
}
