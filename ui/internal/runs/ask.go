package runs

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// asking is the dialog of a run's present wait. It lives as long as the wait, so that Esc loses nothing.
type asking struct {
	key    string
	box    *dialog.Box
	update func(wait) // takes each later reading of the same wait; may be nil
}

// ask keeps the run's dialog in step with its wait, whoever made the last move.
func (s *Side) ask(r *run, w wait) {
	if w.key == r.asking.key {
		if r.asking.update != nil {
			r.asking.update(w)
		}
		return
	}
	if r.asking.box != nil {
		r.asking.box.Close()
	}
	r.asking = (asking{key: w.key})
	if w.key == "" {
		return
	}
	r.asking.box = s.dialogFor(r, w)
	r.asking.box.Extra = s.round()
	if r == s.current && (r.wanted || !s.shell.Typing()) {
		s.shell.Open(r.asking.box)
	}
	r.wanted = false
}

func (s *Side) dialogFor(r *run, w wait) *dialog.Box {
	switch phase := r.snap.Phase(); {
	case w.err != nil:
		return dialog.Message("The run waits, but cannot be read", w.err.Error())
	case phase == engine.Paused:
		return s.pauseDialog(r, w)
	case phase == engine.AtGate:
		gate := dialog.NewGate(w.evidence, func(d engine.Decision) {
			if !s.unsaved(r, slices.Sorted(maps.Keys(d.Seen))...) {
				s.move(r, r.asking.box, func(ctx context.Context) (engine.Snapshot, error) { return r.handle.Decide(ctx, d) })
			}
		}, func(file string) { s.edit(r, file) })
		r.asking.update = func(w wait) { gate.Update(w.evidence) }
		s.compareOnOpening(r, gate)
		return gate.Box
	case phase == engine.Asking:
		return dialog.Questions(w.questions, func(answers []engine.Answer) {
			s.move(r, r.asking.box, func(ctx context.Context) (engine.Snapshot, error) { return r.handle.Answer(ctx, answers...) })
		})
	case phase == engine.External:
		d := s.newDispatch(r, w.draft)
		r.asking.update = d.update
		return d.dialog.Box
	}
	moves := dialog.NewMoves(s.standstill(r, w.moves), func(to, note string) {
		s.move(r, r.asking.box, func(ctx context.Context) (engine.Snapshot, error) { return r.handle.Transition(ctx, to, note) })
	})
	r.asking.update = func(wait) { moves.Update(r.shelf.changes) }
	r.asking.update(w)
	return moves.Box
}

func (s *Side) edit(r *run, file string) {
	s.editor.Open(filepath.Join(r.handle.Dir(), file), loop.Pos{})
}

// unsaved refuses the dialog's move if it would pass over edits to one of the run's files.
func (s *Side) unsaved(r *run, files ...string) bool {
	for _, file := range files {
		if s.editor.Unsaved(filepath.Join(r.handle.Dir(), file)) {
			r.asking.box.Done(errors.New(file + " has edits that are not saved. Go back with Esc, then save or undo them"))
			return true
		}
	}
	return false
}

func (s *Side) standstill(r *run, moves []engine.Move) dialog.Standstill {
	snap := r.snap
	still := dialog.Standstill{Title: "◆ Resting at " + snap.At, Why: "The run rests here. You can leave it so, or move it on."}
	if park := snap.Park; park != nil {
		still = dialog.Standstill{Title: "◆ Parked at " + snap.At, Why: park.Reason, Fixes: park.Fixes, ByFreeze: park.Cause == engine.ByFreeze}
		limits := map[engine.Cause]loop.Span{engine.ByCap: snap.Loop.Node(snap.At).CapSpan, engine.ByBudget: snap.Loop.Limits.Span}
		if limit, ok := limits[park.Cause]; ok {
			still.ShowLimit = func() { s.editor.Open(snap.Source.Path, limit.Start) }
			still.Adopt = func() { s.adopt(r) }
		}
	}
	still.Restore = func() { s.offerRestore(r, r.shelf.changes) }
	for _, move := range moves {
		if move.Kind == engine.MoveTransition {
			still.Transitions = append(still.Transitions, move)
		}
	}
	return still
}

// move makes a human move off the drawing goroutine, answers the box that asked for it, and sees to it that the run has a driver.
func (s *Side) move(r *run, box *dialog.Box, record func(context.Context) (engine.Snapshot, error)) {
	s.pump.Go(func(ctx context.Context) {
		_, err := record(ctx)
		s.pump.Post(func() {
			box.Done(err)
			if err == nil {
				s.drive(r)
			}
		})
	})
}
