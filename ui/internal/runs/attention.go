package runs

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Waiting is the number of runs that need a person.
func (s *Side) Waiting() int { return len(s.board.ranked(waits)) }

// Need says that n runs need a person.
func Need(n int) string {
	if n == 1 {
		return "◆ 1 run needs you"
	}
	return "◆ " + widget.Count(n, "run") + " need you"
}

// Alert is the header's word on what needs a person.
func (s *Side) Alert() widget.Row {
	if s.nothingChanged() != "" {
		return s.need()
	}
	return append(widget.Styled(themes.Error, "✗ "+widget.Count(len(s.current.shelf.changes), "frozen file")+" changed  "), s.need()...)
}

func (s *Side) need() widget.Row {
	switch n := s.Waiting(); {
	case n > 0:
		return widget.Styled(themes.Waiting, Need(n)+" (F2)")
	case s.current != nil:
		return widget.Row{standing(s.current.snap)}
	}
	return nil
}

// announce tells the terminal of each wait that has begun since the folder was first read.
func (s *Side) announce() {
	told := map[string]string{}
	for _, l := range s.board.ranked(waits) {
		snap := l.Snapshot
		told[l.Dir] = fmt.Sprint(snap.Phase(), len(snap.History), len(snap.Visits))
		stepped := snap.Phase() == engine.Paused && l.Dir == s.board.current && !slices.Contains(snap.Breakpoints, snap.At)
		if s.surveyed && told[l.Dir] != s.told[l.Dir] && !stepped {
			s.pump.Notify(fmt.Sprintf("%s needs you at %s (%s)", snap.LoopName, snap.At, snap.Phase()))
		}
	}
	s.told = told
}

// Attend opens the dialog of a run that waits, the current one first.
func (s *Side) Attend() {
	if waiting := s.board.ranked(waits); indexOf(waiting, s.board.current) >= 0 {
		s.present(s.current)
	} else {
		s.attendNext()
	}
}

// attendNext goes on to the waiting run after the current one, and from the last to the first.
func (s *Side) attendNext() {
	if waiting := s.board.ranked(waits); len(waiting) > 0 {
		s.enter(waiting[(indexOf(waiting, s.board.current)+1)%len(waiting)].Dir)
	}
}

// enter shows the run in that folder with its loop, and with its dialog if it waits.
func (s *Side) enter(dir string) {
	s.reach(dir, func(handle *engine.Run, snap engine.Snapshot) {
		s.shell.Uncover()
		s.OpenRun(handle, snap)
		s.present(s.current)
	})
}

// present opens the dialog of a run that waits, as soon as it has been read.
func (s *Side) present(r *run) {
	if r.asking.box != nil {
		s.shell.Open(r.asking.box)
	} else {
		r.wanted = r.snap.Phase().Waits()
	}
}

// round is the key that leads from one run's dialog to the next.
func (s *Side) round() action.Table {
	return action.Table{{Name: "Next run", Keys: []string{"F2"}, Hint: "Next run", Do: s.attendNext, Off: func() string {
		if s.Waiting() < 2 {
			return "no other run waits for you"
		}
		return ""
	}}}
}

func (s *Side) nothingWaits() string {
	if s.Waiting() == 0 {
		return "no run waits for you"
	}
	return ""
}
