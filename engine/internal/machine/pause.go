package machine

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Debug is a person's hand on a run. Exactly one field is set. None of them moves the run, so none gets round a gate.
type Debug struct {
	Breakpoints *[]string `json:"breakpoints,omitempty"` // all of them
	Pause       bool      `json:"pause,omitempty"`       // asked for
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

// NextEdited reports whether a person has written the text of the visit that the run holds before.
func (s *State) NextEdited() bool { return s.edit.Hash != "" }

// pauses reports whether the run holds before the visit of a node.
func (m Machine) pauses(n *loop.Node) bool {
	s := m.State
	return !s.released && (s.Pausing || slices.Contains(s.Breakpoints, n.ID))
}

// Break sets the breakpoints. Each is a node that does work, since a gate holds a run anyway.
func (m Machine) Break(nodes []string) ([]Event, error) {
	nodes = append([]string{}, slices.Compact(slices.Sorted(slices.Values(nodes)))...)
	for _, id := range nodes {
		if n := m.Loop.Node(id); n == nil && !slices.Contains(m.State.Breakpoints, id) {
			return nil, Refuse(fmt.Sprintf("the run's loop has no node %q to break at", id))
		} else if n != nil && n.Kind.Traits().Holds {
			return nil, Refuse(fmt.Sprintf("%s is a %s, and runs nothing; break at a node before or after it", id, n.Kind))
		} else if n != nil && n.Parent != "" {
			return nil, Refuse(fmt.Sprintf("%s is a branch; break at %s", id, n.Parent))
		}
	}
	if slices.Equal(nodes, m.State.Breakpoints) {
		return nil, nil
	}
	return []Event{{Debug: &Debug{Breakpoints: &nodes}}}, nil
}

// Pause has the run hold before its next visit.
func (m Machine) Pause() ([]Event, error) {
	switch s := m.State; {
	case s.End != nil && !s.End.Resumable:
		return nil, Refuse("there is nothing to pause: " + m.standing())
	case s.Pausing || s.paused:
		return nil, nil
	}
	return []Event{{Debug: &Debug{Pause: true}}}, nil
}

// Continue lifts a pause, or the wish for one. With step the run holds again after one visit.
func (m Machine) Continue(step bool) ([]Event, error) {
	if s := m.State; !s.paused && !s.Pausing {
		return nil, Refuse("the run is not paused: " + m.standing())
	}
	return []Event{{Debug: &Debug{Continue: !step, Step: step}}}, nil
}

// Upcoming returns the state as it will be once the visit that a paused run holds before has opened.
func (m Machine) Upcoming() (*State, error) {
	if m.State.Phase() != Paused {
		return nil, Refuse("the run is not paused: " + m.standing())
	}
	opened, err := m.opening(m.node(), "")
	if err != nil {
		return nil, err
	}
	s := Clone(m.State)
	s.opened(opened, s.UpdatedAt)
	return s, nil
}

// Edit gives the visit that a paused run holds before the text that is stored under hash.
func (m Machine) Edit(hash string) ([]Event, error) {
	s, err := m.Upcoming()
	if err != nil {
		return nil, err
	}
	if v := s.Latest(s.At); !v.Launched() {
		return nil, Refuse(s.At + " launches nothing, so it has no prompt or command to edit")
	}
	return []Event{{Debug: &Debug{Edit: &Edit{Kind: m.node().Kind, Hash: hash}}}}, nil
}

func (s *State) debugged(e *Debug) {
	var text string
	switch {
	case e.Breakpoints != nil:
		s.Breakpoints = *e.Breakpoints
		return
	case e.Pause:
		s.Pausing, s.released, text = true, false, "asked to pause"
	case e.Paused:
		s.Pausing, s.paused, text = false, true, "paused before "+s.At
	case e.Edit != nil:
		s.edit, text = *e.Edit, "edited the next visit of "+s.At
	case e.Step:
		s.Pausing, s.released, s.paused, text = true, s.paused, false, "stepped"
	default:
		s.Pausing, s.released, s.paused, text = false, s.paused, false, "continued"
	}
	s.notice(Notice{Kind: NoticeControl, Subject: s.At, Text: text})
}
