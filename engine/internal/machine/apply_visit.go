package machine

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/loop"
)

func (s *State) applyOpened(e *Opened, at time.Time) *Visit {
	node := s.nodes[e.Node]
	s.counts[e.Node]++
	for _, id := range e.Resets {
		delete(s.counts, id)
		delete(s.fixes, id)
	}
	s.consulted = false
	v := &Visit{
		Index: len(s.Visits) + 1, Node: e.Node, Kind: e.Kind, Number: node.visits + 1,
		Count: s.counts[e.Node], Cap: e.Cap, StartedAt: at, CallStartedAt: at, Agent: e.Agent, External: e.External,
		Fixes: s.fixes[e.Node], Document: e.Document, RunPath: e.RunPath, stamp: e.Stamp,
		Item: s.Item(e.List), Parent: e.Parent, Child: e.Child,
	}
	switch {
	case e.Kind == loop.Each:
		s.takeItem(v)
	case e.Fan != nil:
		v.fan = *e.Fan
	case e.Subloop != nil:
		s.addChildren(v, e.Subloop)
		s.holdsChildren = false
	case s.Child(e.Child) != nil && s.Visit(e.Parent).subloop.Listed:
		v.Item = &s.Child(e.Child).Item
	}
	if s.edit.Kind == e.Kind {
		v.Edited = s.edit.Hash
	}
	s.pauseLifted, s.edit = false, Edit{}
	if s.noteAfter >= node.opened {
		v.Note = s.note
	}
	if e.Kind.Traits().Launches {
		for _, q := range s.Questions {
			if !q.ResolvedAt.IsZero() && q.after >= node.opened {
				v.Answers = append(v.Answers, q.ID)
			}
		}
	}
	if e.Artifact != "" {
		s.dispatches++
		s.attempts[e.Artifact]++
		v.Dispatch, v.Attempt = s.dispatches, s.attempts[e.Artifact]
	}
	node.visits, node.opened = v.Number, v.Index
	s.nodes[e.Node] = node
	s.Visits = append(s.Visits, v)
	s.open = append(s.open, v.Index)
	return v
}

// mutableVisit replaces an open visit with a copy and returns the copy. A visit must not be changed in place, because clones of
// the state share it.
func (s *State) mutableVisit(index int) (*Visit, error) {
	if !slices.Contains(s.open, index) {
		return nil, fmt.Errorf("it names visit %d, which is not open", index)
	}
	v := *s.Visit(index)
	s.Visits[index-1] = &v
	return &v, nil
}

// restartCalls notes that the calls of the open visits begin again now, except those that have finished or must wait.
func (s *State) restartCalls() {
	for _, v := range s.Open() {
		if v.Launched() && !v.awaitsClose && v.Wait == nil {
			restarted := *v
			restarted.CallStartedAt = s.UpdatedAt
			s.Visits[v.Index-1] = &restarted
		}
	}
}

func (s *State) countCall(v *Visit, c Call) {
	v.Calls++
	v.waited, v.merge = 0, c.Merge
	v.Busy, v.conversation = v.Busy+c.duration(), c.Conversation
	v.Exit, v.TimedOut, v.Unchanged = &c.Exit, c.TimedOut, c.Unchanged
	v.Usage, v.Thread = Sum(v.Usage, c.Usage), cmp.Or(c.Thread, v.Thread)
	s.spend(c)
}

func (s *State) spend(c Call) {
	s.Usage = Sum(s.Usage, c.Usage)
	s.Busy += c.duration()
	switch {
	case c.Session == nil:
	case c.Session.ID == "":
		delete(s.Sessions, c.Session.Name)
	default:
		s.Sessions[c.Session.Name] = *c.Session
	}
}

func (s *State) applyTried(e *Tried) error {
	v, err := s.mutableVisit(e.Visit)
	if err != nil {
		return err
	}
	if !v.awaitsClose { // Otherwise the call was counted when it finished.
		s.countCall(v, e.Call)
	}
	v.awaitsClose, v.Wait, v.followsUp = e.Finished, e.Wait, e.FollowUp
	if e.FollowUp {
		v.CallStartedAt, v.Limits = s.UpdatedAt, 0
	}
	s.voidRequests(v.Index)
	if e.Wait != nil {
		s.addWaitNotice(v.Node, e.Wait)
		if e.Wait.Cause == WaitRateLimit {
			v.Limits++
		} else {
			v.Limits, v.Retries = 0, v.Retries+1
		}
	}
	return nil
}

func (s *State) applyClosed(e *Closed, at time.Time) error {
	v, err := s.mutableVisit(e.Visit)
	if err != nil {
		return err
	}
	if e.Call != nil {
		s.countCall(v, *e.Call)
	}
	v.EndedAt, v.Outcome, v.Problems, v.Hash, v.awaitsClose, v.Wait = at, e.Outcome, e.Fixes, e.Hash, false, nil
	s.voidRequests(v.Index)
	s.open = slices.DeleteFunc(s.open, func(i int) bool { return i == v.Index })
	node := s.nodes[v.Node]
	node.closed = v.Index
	s.nodes[v.Node] = node
	delete(s.fixes, v.Node)
	if len(e.Fixes) > 0 {
		s.fixes[v.Node] = e.Fixes
	}
	s.unhandledFailure = s.unhandledFailure || e.Unhandled
	return s.updateParent(v)
}
