package runs

import (
	"context"
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// wait is what the dialog of a waiting run needs from disk.
type wait struct {
	key       string // the same for as long as it is the same wait; empty if the run does not wait
	moves     []engine.Move
	questions []engine.Question
	evidence  dialog.Evidence
	draft     engine.Draft
	upcoming  dialog.Upcoming
	err       error
}

func readWait(ctx context.Context, handle *engine.Run, snap engine.Snapshot) (w wait) {
	phase := snap.Phase()
	if !phase.Waits() {
		return w
	}
	w.moves, w.err = handle.Moves(ctx, snap)
	if w.err == nil && phase == engine.Asking {
		w.questions, w.err = handle.Questions(snap)
	}
	if w.err == nil && phase == engine.AtGate {
		w.evidence, w.err = readEvidence(handle, snap, w.moves)
	}
	if w.err == nil && phase == engine.External {
		w.draft, w.err = handle.Draft(ctx, snap)
	}
	if phase == engine.Paused {
		w.upcoming = readUpcoming(ctx, handle, snap)
	}
	w.key = fmt.Sprint(phase, len(snap.History), len(snap.Visits), len(snap.Pending()), w.err)
	if phase == engine.Parked || phase == engine.Resting {
		w.key += fmt.Sprint(w.moves)
	}
	return w
}

func readEvidence(handle *engine.Run, snap engine.Snapshot, moves []engine.Move) (dialog.Evidence, error) {
	show, err := handle.Show(snap)
	if err != nil {
		show = err.Error()
	}
	e := dialog.Evidence{Visit: snap.Latest(snap.At), Label: snap.Loop.Node(snap.At).Label, Show: show, Moves: moves}
	for _, v := range snap.SinceHuman() {
		if !v.EndedAt.IsZero() {
			e.Since = append(e.Since, visitRow(snap, v, 44))
		}
	}
	last, _ := snap.Gates[snap.At].Last()
	approval := slices.IndexFunc(moves, func(m engine.Move) bool { return m.Approve })
	for _, file := range moves[approval].Freezes {
		d := dialog.Judged{File: file}
		// With no hash an approval is refused, and a rejection is still possible.
		d.Text, d.Hash, err = handle.Read(file)
		if err != nil {
			d.Text = err.Error()
		}
		if hash := last.Judged[file]; hash != "" {
			before, err := handle.Stored(hash)
			if err != nil {
				return e, err
			}
			d.Before = &before
		}
		e.Documents = append(e.Documents, d)
	}
	return e, nil
}
