package dialogs

import (
	"context"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
)

// parkedDialog is the dialog of a run that is parked or rests.
func (p *Presenter) parkedDialog(r *runs.Run, w reading) needDialog {
	var moves *dialog.Moves
	moves = dialog.NewMoves(p.describeStop(r, w.moves), func(to, note string) {
		p.move(r, moves.Box, func(ctx context.Context) (engine.Snapshot, error) { return r.Handle.Transition(ctx, to, note) })
	})
	update := func(reading) { moves.Update(display.Changes(r.Documents.Changes)) }
	update(w)
	return needDialog{box: moves.Box, update: update}
}

// describeStop says why a run is parked or rests, and what a person can do there.
func (p *Presenter) describeStop(r *runs.Run, moves []engine.Move) dialog.StoppedRun {
	snap := r.Snap
	still := dialog.StoppedRun{Title: "◆ Resting at " + snap.At, Why: "The run rests here. You can leave it so, or move it on."}
	if park := snap.Park; park != nil {
		still = dialog.StoppedRun{Title: "◆ Parked at " + snap.At, Why: park.Reason, Fixes: park.Fixes, ByFreeze: park.Cause == engine.ByFreeze}
		limits := map[engine.Cause]loop.Span{engine.ByCap: snap.Loop.Node(snap.At).CapSpan, engine.ByBudget: snap.Loop.Limits.Span}
		if limit, ok := limits[park.Cause]; ok {
			still.ShowLimit = func() { p.editor.Open(snap.Source.Path, limit.Start) }
			still.Adopt = func() { p.debugger.Adopt(r) }
		}
	}
	still.Restore = func() { p.OfferRestore(r, r.Documents.Changes) }
	for _, move := range moves {
		if move.Kind == engine.MoveTransition {
			still.Transitions = append(still.Transitions, move)
		}
	}
	return still
}
