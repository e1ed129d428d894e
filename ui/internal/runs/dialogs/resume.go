package dialogs

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
)

// OfferResume asks whether to resume a run that has stopped, or to start a new one. Once it has compared the run's copy
// of the loop with the user's, it says which of them a resume goes by, and offers to adopt any edits.
func (p *Presenter) OfferResume(r *runs.Run, resume, startNew func()) {
	const current = "on the loop as it is now"
	resumeIt := dialog.Choice{Name: "Resume it", Do: resume}
	startAnother := dialog.Choice{Name: "Start a new run", Detail: current, Do: startNew}
	box := dialog.Confirm("Continue?", "The run of "+r.Snap.LoopName+" stopped at "+r.Snap.At+".", resumeIt, startAnother)
	p.window.OpenDialog(box)
	p.pump.Go(func(ctx context.Context) {
		snap, err := r.Handle.Snapshot() // r.Snap may not show an adoption of a moment ago.
		if err != nil {
			p.tracker.Report(ctx, err)
			return
		}
		outdated := snap.Outdated()
		p.pump.Post(func() {
			if !outdated && !slices.ContainsFunc(slices.Collect(maps.Keys(snap.Source.Files)), p.editor.Unsaved) {
				resumeIt.Detail = current
				box.UpdateChoices(resumeIt, startAnother)
				return
			}
			resumeIt.Detail = "without your edits to the loop"
			adopt := dialog.Choice{Name: "Adopt the edits and resume", Detail: current, Do: func() { p.debugger.AdoptThen(r, resume) }}
			box.UpdateChoices(resumeIt, startAnother, adopt)
		})
	})
}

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
