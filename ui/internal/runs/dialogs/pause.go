package dialogs

import (
	"context"
	"errors"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
)

func (p *Presenter) pauseDialog(r *runs.Run, w reading) needDialog {
	var pause *dialog.Pause
	pause = dialog.NewPause(r.Snap.At, dialog.Controls{
		Continue:    func() { p.debugger.Continue(r) },
		Step:        func() { p.debugger.Step(r) },
		Edit:        func() { p.debugger.EditVisit(r) },
		OpenSession: func() { p.debugger.OpenSession(r) },
		Adopt:       func() { p.debugger.Adopt(r) },
		Move:        func() { p.moveFromPause(r, pause.Box, w.moves) },
	})
	update := func(fresh reading) {
		w = fresh
		w.upcoming.Moves = len(p.describeStop(r, w.moves).Transitions) > 0
		pause.Update(w.upcoming)
	}
	update(w)
	return needDialog{box: pause.Box, update: update}
}

func (p *Presenter) moveFromPause(r *runs.Run, pause *dialog.Box, moves []engine.Move) {
	stop := p.describeStop(r, moves)
	stop.Title, stop.Why = "‖ Move on from "+r.Snap.At, "The run leaves "+r.Snap.At+" without this visit, and pauses before the next."
	var box *dialog.Moves
	box = dialog.NewMoves(stop, func(to, note string) {
		if !p.isShown(r, pause) {
			box.Done(errors.New("the run has gone on since this pause; go back with Esc"))
			return
		}
		p.move(r, box.Box, func(ctx context.Context) (engine.Snapshot, error) { return r.Handle.Transition(ctx, to, note) })
	})
	p.window.OpenDialog(box.Box)
}
