package machine

import (
	"errors"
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
