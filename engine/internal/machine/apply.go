package machine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Apply folds events into the state. It fails only on events that no machine
// of this version would have made from that state.
func Apply(s *State, at time.Time, events []Event) error {
	s.UpdatedAt = at
	for _, e := range events {
		if err := s.apply(e, at); err != nil {
			return err
		}
	}
	return nil
}

func (s *State) apply(e Event, at time.Time) error {
	switch {
	case e.Started != nil:
		s.ID, s.LoopName, s.Source = e.Started.ID, e.Started.Loop, e.Started.Source
		s.WorkDir, s.Input, s.Inputs = e.Started.WorkDir, e.Started.Input, e.Started.Inputs
		s.StartedAt, s.Worktree = at, e.Started.Worktree
	case e.Opened != nil:
		return s.branched(s.opened(e.Opened, at))
	case e.Listed != nil:
		s.lists[e.Listed.Node] = list{items: e.Listed.Items}
	case e.PutBack != "":
		s.untake(e.PutBack)
	case e.Tried != nil:
		return s.tried(e.Tried)
	case e.Closed != nil:
		return s.closed(e.Closed, at)
	case e.Moved != nil:
		s.moved(e.Moved, at)
	case e.Parked != nil:
		s.Park = e.Parked
		s.History = append(s.History, Transition{From: s.At, Edge: e.Parked.Edge, At: at, Note: e.Parked.Reason})
		s.notice(Notice{Kind: NoticePark, Subject: s.At, Text: "parked: " + e.Parked.Reason})
	case e.Asked != nil:
		s.Questions = append(s.Questions, Question{ID: e.Asked.ID, File: e.Asked.File, AskedAt: at})
	case e.Answered != nil:
		return s.answered(e.Answered, at)
	case e.Decided != nil:
		s.decided(e.Decided, at)
	case e.Dropped != "":
		s.drop(e.Dropped)
	case e.Refrozen != nil:
		s.Freezes[e.Refrozen.File] = Freeze{Hash: e.Refrozen.Hash, At: at}
	case e.Warned != "":
		s.Warnings = append(s.Warnings, e.Warned)
		s.notice(Notice{Kind: NoticeWarning, Text: e.Warned})
	case e.Ended != nil:
		s.End = e.Ended
	case e.Resumed:
		return s.resumed()
	default:
		return s.steer(e)
	}
	return nil
}

// steer applies the events that come from outside the graph.
func (s *State) steer(e Event) error {
	switch {
	case e.Adopted != nil:
		s.Source = *e.Adopted
		s.notice(Notice{Kind: NoticeControl, Text: "adopted the edited loop"})
	case e.Checkpoint != nil:
		s.Checkpoints = append(s.Checkpoints, *e.Checkpoint)
	case e.NoCheckpoints != "":
		s.NoCheckpoints = e.NoCheckpoints
		s.notice(Notice{Kind: NoticeControl, Text: "no checkpoints: " + e.NoCheckpoints})
	case e.Forked != nil:
		s.forked(e.Forked)
	case e.Debug != nil:
		s.debugged(e.Debug)
	case e.Noted != "":
		s.notice(Notice{Kind: NoticeControl, Text: e.Noted})
	case e.Waits != nil:
		s.Wait = e.Waits
		s.waiting(s.At, e.Waits)
	case e.Woken != nil:
		return s.woken(e.Woken)
	case e.Consulted != nil:
		s.Consult = e.Consulted
	case e.Spent != nil:
		s.spend(*e.Spent)
	case e.Advised != nil:
		s.advised(e.Advised)
	case e.Dismissed:
		s.Consult, s.consulted = nil, true
	default:
		return errors.New("it holds an event that this version does not know")
	}
	return nil
}

func (s *State) notice(n Notice) {
	n.At, n.After = s.UpdatedAt, len(s.Visits)
	if n.Note != "" {
		n.Text += ": " + n.Note
	}
	s.Notices = append(s.Notices, n)
}

func (s *State) opened(e *Opened, at time.Time) *Visit {
	node := s.nodes[e.Node]
	s.counts[e.Node]++
	for _, id := range e.Resets {
		delete(s.counts, id)
		delete(s.fixes, id)
	}
	s.consulted = false
	v := &Visit{
		Index: len(s.Visits) + 1, Node: e.Node, Kind: e.Kind, Number: node.visits + 1,
		Count: s.counts[e.Node], Cap: e.Cap, StartedAt: at, Agent: e.Agent, External: e.External,
		Fixes: s.fixes[e.Node], Document: e.Document, RunPath: e.RunPath, stamp: e.Stamp,
		Item: s.Item(e.List), Parent: e.Parent,
	}
	if e.Kind == loop.Each {
		s.take(v)
	} else if e.Fan != nil {
		v.fan = *e.Fan
	}
	if s.edit.Kind == e.Kind {
		v.Edited = s.edit.Hash
	}
	s.released, s.edit = false, Edit{}
	if s.noteAfter >= node.opened {
		v.Note = s.note
	}
	if e.Kind == loop.Prompt || e.Kind == loop.Command {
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

// amend replaces an open visit by a copy to be changed, since clones share visits.
func (s *State) amend(index int) (*Visit, error) {
	if !slices.Contains(s.open, index) {
		return nil, fmt.Errorf("it names visit %d, which is not open", index)
	}
	v := *s.Visit(index)
	s.Visits[index-1] = &v
	return &v, nil
}

func (s *State) called(v *Visit, c Call) {
	v.Calls++
	v.Exit, v.TimedOut = &c.Exit, c.TimedOut
	v.Usage, v.Thread = v.Usage.plus(c.Usage), cmp.Or(c.Thread, v.Thread)
	s.spend(c)
}

func (s *State) spend(c Call) {
	s.Usage = s.Usage.plus(c.Usage)
	s.Busy += time.Duration(c.Millis) * time.Millisecond
	switch {
	case c.Session == nil:
	case c.Session.ID == "":
		delete(s.Sessions, c.Session.Name)
	default:
		s.Sessions[c.Session.Name] = *c.Session
	}
}

func (s *State) tried(e *Tried) error {
	v, err := s.amend(e.Visit)
	if err != nil {
		return err
	}
	if !v.unjudged { // If it is, this is the verdict on a call that has been counted.
		s.called(v, e.Call)
	}
	v.unjudged, v.Wait = e.Finished, e.Wait
	if e.Wait != nil {
		s.waiting(v.Node, e.Wait)
		if e.Wait.Cause == WaitRateLimit {
			v.Limits++
		} else {
			v.Limits, v.Retries = 0, v.Retries+1
		}
	}
	return nil
}

func (s *State) closed(e *Closed, at time.Time) error {
	v, err := s.amend(e.Visit)
	if err != nil {
		return err
	}
	if e.Call != nil {
		s.called(v, *e.Call)
	}
	v.EndedAt, v.Outcome, v.Problems, v.Hash, v.unjudged, v.Wait = at, e.Outcome, e.Fixes, e.Hash, false, nil
	s.open = slices.DeleteFunc(s.open, func(i int) bool { return i == v.Index })
	node := s.nodes[v.Node]
	node.closed = v.Index
	s.nodes[v.Node] = node
	delete(s.fixes, v.Node)
	if len(e.Fixes) > 0 {
		s.fixes[v.Node] = e.Fixes
	}
	s.marked = s.marked || e.Unhandled
	return s.branched(v)
}

func (s *State) moved(e *Moved, at time.Time) {
	s.History = append(s.History, Transition{
		From: e.From, To: e.To, Edge: e.Edge, At: at, Human: e.Human, Note: e.Note, Resume: s.Park != nil,
	})
	s.At, s.Park, s.Wait, s.Consult, s.consulted = e.To, nil, nil, nil, false
	if e.Edge != EdgeResume {
		s.Pausing, s.paused, s.released, s.edit = s.Pausing || s.paused, false, false, Edit{}
	}
	if !e.Human {
		return
	}
	s.End = nil
	s.humanMoved()
	s.note, s.noteAfter = e.Note, len(s.Visits)
	if e.Edge != loop.Approve && e.Edge != loop.Reject {
		s.notice(Notice{Kind: NoticeTransition, Subject: e.From, Value: e.To, Note: e.Note, Text: "moved to " + e.To})
	}
}

func (s *State) humanMoved() {
	clear(s.counts)
	clear(s.fixes)
	s.humanAfter = len(s.Visits)
}

func (s *State) answered(e *Answered, at time.Time) error {
	i := slices.IndexFunc(s.Questions, func(q Question) bool { return q.ID == e.ID })
	if i < 0 {
		return fmt.Errorf("it answers %q, which was never asked", e.ID)
	}
	q := &s.Questions[i]
	q.Option, q.Answer, q.ResolvedAt, q.after = e.Option, e.Text, at, len(s.Visits)
	s.Freezes[q.File] = Freeze{Hash: e.Hash, At: at}
	s.humanMoved()
	text := "answered " + e.ID
	if e.Option != "" {
		text += " with " + e.Option
	}
	s.notice(Notice{Kind: NoticeAnswer, Subject: e.ID, Value: e.Option, Note: e.Text, Text: text})
	return nil
}

func (s *State) decided(e *Decided, at time.Time) {
	s.drop(e.Gate)
	j := Judgement{Approved: e.Approved, Note: e.Note, At: at, Judged: e.Judged}
	s.Gates[e.Gate] = Gate{InForce: true, History: append(slices.Clip(s.Gates[e.Gate].History), j)}
	if e.Approved {
		for file, hash := range e.Judged {
			s.Freezes[file] = Freeze{Hash: hash, Gate: e.Gate, At: at}
		}
	}
	s.notice(Notice{Kind: NoticeDecision, Subject: e.Gate, Value: j.Decision(), Note: e.Note, Text: j.Decision() + " " + e.Gate})
}

func (s *State) drop(gate string) {
	maps.DeleteFunc(s.Freezes, func(_ string, f Freeze) bool { return f.Gate == gate })
	if g, ok := s.Gates[gate]; ok {
		g.InForce = false
		s.Gates[gate] = g
	}
}
