package dialogs

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
)

// parkedDialog is the dialog of a run that is parked or rests.
func (p *Presenter) parkedDialog(r *runs.Run, w reading) needDialog {
	var moves *dialog.Moves
	var edits *editsOffer // A run that rests has nothing to resume, and is offered no edits.
	moves = dialog.NewMoves(p.describeStop(r, w.moves), func(to, note string) {
		move := func() {
			p.move(r, moves.Box, func(ctx context.Context) (engine.Snapshot, error) { return r.Handle.Transition(ctx, to, note) })
		}
		if edits == nil {
			move()
		} else {
			edits.unlessJustEdited(move)
		}
	})
	if r.Snap.Park != nil {
		edits = p.offerEdits(r, moves.Box, moves.SetEdited)
	}
	update := func(reading) { moves.Update(display.Changes(r.Documents.Changes)) }
	update(w)
	return needDialog{box: moves.Box, update: update}
}

// describeStop says why a run is parked or rests, and what a person can do there.
func (p *Presenter) describeStop(r *runs.Run, moves []engine.Move) dialog.StoppedRun {
	snap := r.Snap
	still := dialog.StoppedRun{Drafts: p.drafts(r)}
	still.Title, still.Why = "◆ Resting at "+snap.At, "The run rests here. You can leave it so, or move it on."
	if park := snap.Park; park != nil {
		still.Trouble = p.describeTrouble(r, "◆ Parked at "+snap.At, park.Reason)
		still.Fixes, still.ByFreeze = park.Fixes, park.Cause == engine.ByFreeze
		still.ResumeWithEdits = func(note string) { p.resumeWithEdits(r, note) }
	}
	still.Restore = func() { p.OfferRestore(r, r.Documents.Changes) }
	for _, move := range moves {
		if move.Kind == engine.MoveTransition {
			still.Transitions = append(still.Transitions, move)
		}
	}
	return still
}

// resumeWithEdits has a parked run adopt the edited loop, and then go back into the node that it parked from.
func (p *Presenter) resumeWithEdits(r *runs.Run, note string) {
	parked, drafts := r.Snap, p.drafts(r)
	p.debugger.AdoptThen(r, func() {
		p.tracker.Record(func(ctx context.Context) (engine.Snapshot, error) {
			snap, err := r.Handle.Snapshot()
			if err != nil {
				return snap, err
			}
			moves, err := r.Handle.Moves(ctx, snap)
			if err != nil {
				return snap, err
			}
			resume := slices.IndexFunc(moves, func(m engine.Move) bool { return m.Resumes })
			if resume < 0 || len(snap.Visits) != len(parked.Visits) {
				return snap, errors.New("the run has your edits, but cannot resume at " + parked.At + "; F2 shows what it waits for")
			}
			return r.Handle.Transition(ctx, moves[resume].To, cmp.Or(note, "Resumed with the edited loop."))
		}, func() {
			drafts.Clear()
			p.tracker.Drive(r)
		})
	})
}
