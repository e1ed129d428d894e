package machine

import (
	"errors"
	"time"
)

// Apply updates the state with the events of one record. It fails only on events that this version of the machine would not
// have made from that state.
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
		s.Parent, s.base = e.Started.Parent, e.Started.Base
		s.StartedAt, s.Worktree, s.firstWorkDir = at, e.Started.Worktree, e.Started.WorkDir
	case e.Opened != nil:
		if s.finally != "" {
			s.finallyVisit = len(s.Visits) + 1
		}
		return s.updateParent(s.applyOpened(e.Opened, at))
	case e.Listed != nil:
		s.lists[e.Listed.Node] = list{items: e.Listed.tasks(), file: e.Listed.File}
	case e.Child != nil:
		return s.applyChild(e.Child)
	case e.PutBack != "":
		s.returnItem(e.PutBack)
	case e.Session != nil:
		s.Sessions[e.Session.Name] = *e.Session
	case e.Tried != nil:
		return s.applyTried(e.Tried)
	case e.Closed != nil:
		return s.applyClosed(e.Closed, at)
	case e.Moved != nil:
		s.applyMoved(e.Moved, at)
	case e.Parked != nil:
		s.Park = e.Parked
		s.History = append(s.History, Transition{From: s.At, Edge: e.Parked.Edge, At: at, Note: e.Parked.Reason})
		s.addNotice(Notice{Kind: NoticePark, Subject: s.At, Text: "parked: " + e.Parked.Reason})
	case e.Asked != nil:
		s.Questions = append(s.Questions, Question{ID: e.Asked.ID, File: e.Asked.File, AskedAt: at})
	case e.Answered != nil:
		return s.applyAnswered(e.Answered, at)
	case e.Decided != nil:
		s.applyDecided(e.Decided, at)
	case e.Dropped != "":
		s.drop(e.Dropped)
	case e.Refrozen != nil:
		s.Freezes[e.Refrozen.File] = Freeze{Hash: e.Refrozen.Hash, At: at}
	case e.Warned != "":
		s.warn(e.Warned)
	case e.Ended != nil:
		s.End, s.mayConclude = e.Ended, true
		s.voidRequests(0)
		s.warnOfUndelivered()
	case e.Resumed:
		return s.applyResumed()
	default:
		return s.applyControl(e)
	}
	return nil
}

// applyControl applies the events that do not come from following the graph, such as those of the debugger and the supervisor.
func (s *State) applyControl(e Event) error {
	switch {
	case e.Concluded != nil:
		return s.applyConcluded(e.Concluded)
	case e.Adopted != nil:
		s.Source, s.mayConclude = *e.Adopted, false
		s.addNotice(Notice{Kind: NoticeControl, Text: "adopted the edited loop"})
	case e.Checkpoint != nil:
		s.Checkpoints = append(s.Checkpoints, *e.Checkpoint)
	case e.NoCheckpoints != "":
		s.NoCheckpoints = e.NoCheckpoints
		s.addNotice(Notice{Kind: NoticeControl, Text: "no checkpoints: " + e.NoCheckpoints})
	case e.Forked != nil:
		s.applyForked(e.Forked)
	case e.Located != nil:
		s.Workspace = e.Located
	case e.Relocated != nil:
		s.applyRelocated(e.Relocated)
	case e.Debug != nil:
		s.applyDebug(e.Debug)
	case e.Noted != "":
		s.addNotice(Notice{Kind: NoticeControl, Text: e.Noted})
	case e.Waits != nil:
		s.Wait = e.Waits
		s.addWaitNotice(s.At, e.Waits)
	case e.Woken != nil:
		return s.applyWoken(e.Woken)
	case e.Held != nil:
		return s.applyHeld(e.Held)
	case e.HandedOver != nil:
		return s.applyHandedOver(e.HandedOver)
	case e.Consulted != nil:
		s.Consult = e.Consulted
	case e.Spent != nil:
		s.callsWithoutVisit++
		s.spend(*e.Spent)
	case e.Advised != nil:
		s.applyAdvised(e.Advised)
	case e.Dismissed:
		s.Consult, s.consulted = nil, true
	default:
		return s.applyTalk(e)
	}
	return nil
}

// applyTalk applies the events of messages and requests.
func (s *State) applyTalk(e Event) error {
	switch {
	case e.Said != nil:
		s.applySaid(*e.Said)
	case e.Delivered != nil:
		return s.applyDelivered(e.Delivered)
	case e.Requested != nil:
		return s.applyRequested(*e.Requested)
	case e.Replied != nil:
		return s.applyReplied(e.Replied)
	case e.Withdrawn != 0:
		return s.applyWithdrawn(e.Withdrawn)
	default:
		return errors.New("it holds an event that this version does not know")
	}
	return nil
}

func (s *State) warn(text string) {
	s.Warnings = append(s.Warnings, text)
	s.addNotice(Notice{Kind: NoticeWarning, Text: text})
}

func (s *State) addNotice(n Notice) {
	n.At, n.After = s.UpdatedAt, len(s.Visits)
	if n.Note != "" {
		n.Text += ": " + n.Note
	}
	s.Notices = append(s.Notices, n)
}

func (s *State) applyMoved(e *Moved, at time.Time) {
	s.History = append(s.History, Transition{
		From: e.From, To: e.To, Edge: e.Edge, At: at, Human: e.Human, Note: e.Note, Resume: s.Park != nil,
	})
	s.At, s.Park, s.Wait, s.Consult, s.consulted = e.To, nil, nil, nil, false
	decided := s.leavingGate
	s.leavingGate = false
	if e.Edge != EdgeResume {
		s.Pausing, s.paused, s.pauseLifted, s.edit = s.Pausing || s.paused, false, false, Edit{}
	}
	if !e.Human {
		return
	}
	s.End = nil
	s.resetAfterHumanMove()
	s.restartCalls()
	s.note, s.noteAfter = e.Note, len(s.Visits)
	if decided {
		last, _ := s.Gates[e.From].Last()
		s.note = noteWithComments(e.Note, last.Comments)
	}
	for _, index := range s.open { // They are open only if the run resumes in the middle of them.
		v := *s.Visit(index)
		if !v.awaitsClose { // A call that has finished cannot read the note.
			v.Note = e.Note
			v.followsUp = v.followsUp && e.Note == "" // Only the whole prompt carries a note.
		}
		s.Visits[index-1] = &v
	}
	if !decided {
		s.addNotice(Notice{Kind: NoticeTransition, Subject: e.From, Value: e.To, Note: e.Note, Text: "moved to " + e.To})
	}
}

func (s *State) resetAfterHumanMove() {
	clear(s.counts)
	clear(s.fixes)
	s.humanAfter = len(s.Visits)
}
