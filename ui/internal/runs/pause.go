package runs

import (
	"context"
	"errors"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// DebugActions are the debugger's rows of the table.
func (s *Side) DebugActions() action.Table {
	return action.Table{
		{Name: "Set or clear a breakpoint", Keys: []string{"F9"}, Hint: "Break", Do: s.toggleBreakpoint},
		{Name: "Step: run one node and pause", Keys: []string{"F10"}, Off: s.cannotStep, Do: s.step},
		{Name: "Pause after this node", Off: s.cannotPause, Do: func() { s.steer(s.current.handle.Pause, func() {}) }},
		{Name: "Call off the pause", Off: s.notPausing, Do: func() { s.steer(s.current.handle.Continue, func() {}) }},
		{Name: "Edit this visit's prompt or command", Off: s.nothingToEdit, Do: func() { s.editVisit(s.current) }},
		{Name: "Open an agent's session in its own CLI", Off: s.cannotConverse, Do: func() { s.converse(s.current) }},
	}
}

func (r *run) paused() bool { return r != nil && r.snap.Phase() == engine.Paused }

func (s *Side) cannotStep() string {
	if r := s.current; r != nil && r.snap.Phase().Waits() && !r.paused() {
		return "the run waits for you (F2)"
	}
	return s.underWay()
}

func (s *Side) cannotPause() string {
	switch r := s.current; {
	case r == nil || r.snap.Finished():
		return "no run is under way"
	case r.paused() || r.snap.Pausing:
		return "the run pauses already"
	}
	return ""
}

func (s *Side) notPausing() string {
	if r := s.current; r == nil || r.snap.Finished() || !r.snap.Pausing {
		return "the run is not about to pause"
	}
	return ""
}

func (s *Side) step() {
	switch r := s.current; {
	case r.paused():
		s.release(r, r.handle.Step)
	case r != nil && r.snap.Interrupted():
		s.steer(r.handle.Pause, func() { s.drive(r) })
	default:
		s.startWith(engine.StartOptions{Paused: true})
	}
}

// release lifts a pause, once the run has any edit that was made for the visit. If it cannot have it, the pause stays.
func (s *Side) release(r *run, lift func(context.Context) (engine.Snapshot, error)) {
	draft := r.visitDraft
	if draft == nil || draft.path != draftPath(r) {
		s.steer(lift, func() { s.drive(r) })
		return
	}
	s.editor.WithSaved(draft.path, func() {
		s.steer(func(ctx context.Context) (engine.Snapshot, error) {
			if _, err := draft.hand(ctx); err != nil {
				return engine.Snapshot{}, err
			}
			return lift(ctx)
		}, func() {
			s.editor.Dismiss(draft.path)
			s.drive(r)
		})
	})
}

// noun names what a visit of the current node is launched with, if anything.
func noun(snap engine.Snapshot) string {
	n := snap.Loop.Node(snap.At)
	switch a := snap.Loop.Agents[n.Agent]; {
	case n.Kind == loop.Command:
		return "command"
	case n.Kind == loop.Prompt && (a == nil || !a.External):
		return "prompt"
	}
	return ""
}

func readUpcoming(ctx context.Context, handle *engine.Run, snap engine.Snapshot) dialog.Upcoming {
	next := dialog.Upcoming{Noun: noun(snap), Edited: snap.NextEdited(), Sessions: len(sessions(snap)) > 0}
	n := snap.Loop.Node(snap.At)
	if item := snap.Item(n.List); item != nil {
		next.Item = item.String()
	}
	next.Branches, next.Lists = n.Branches, n.Kind == loop.Each
	if next.Noun != "" {
		next.Text, next.Err = handle.Preview(ctx, snap)
	}
	return next
}

func (s *Side) pauseDialog(r *run, w wait) *dialog.Box {
	pause := dialog.NewPause(r.snap.At, dialog.Controls{
		Continue: func() { s.release(r, r.handle.Continue) },
		Step:     func() { s.release(r, r.handle.Step) },
		Edit:     func() { s.editVisit(r) },
		Converse: func() { s.converse(r) },
		Adopt:    func() { s.adopt(r) },
		Move:     func() { s.moveFromPause(r, w.moves) },
	})
	r.asking.update = func(fresh wait) {
		w = fresh
		w.upcoming.Moves = len(s.standstill(r, w.moves).Transitions) > 0
		pause.Update(w.upcoming)
	}
	r.asking.update(w)
	return pause.Box
}

func (s *Side) moveFromPause(r *run, moves []engine.Move) {
	still := s.standstill(r, moves)
	still.Title, still.Why = "‖ Move on from "+r.snap.At, "The run leaves "+r.snap.At+" without this visit, and pauses before the next."
	var box *dialog.Moves
	pause := r.asking.key
	box = dialog.NewMoves(still, func(to, note string) {
		if r.asking.key != pause {
			box.Done(errors.New("the run has gone on since this pause; go back with Esc"))
			return
		}
		s.move(r, box.Box, func(ctx context.Context) (engine.Snapshot, error) { return r.handle.Transition(ctx, to, note) })
	})
	s.shell.Open(box.Box)
}
