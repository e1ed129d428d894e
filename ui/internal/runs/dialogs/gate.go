package dialogs

import (
	"context"
	"maps"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

func (p *Presenter) gateDialog(r *runs.Run, w reading) needDialog {
	var gate *dialog.Gate
	gate = dialog.NewGate(w.evidence, func(d engine.Decision) {
		if !p.refuseUnsaved(gate.Box, r, slices.Sorted(maps.Keys(d.Seen))...) {
			p.move(r, gate.Box, func(ctx context.Context) (engine.Snapshot, error) { return r.Handle.Decide(ctx, d) })
		}
	}, func(file string) { p.edit(r, file) })
	p.compareOnOpening(r, gate)
	return needDialog{box: gate.Box, update: func(w reading) { gate.Update(w.evidence) }}
}

// compareOnOpening has a gate's dialog show what has changed since the last human move, anew each time that it opens.
func (p *Presenter) compareOnOpening(r *runs.Run, gate *dialog.Gate) {
	openings := 0 // The diff of an earlier opening than the last is dropped.
	gate.OnOpen = func() {
		if len(r.Snap.Checkpoints) == 0 {
			return
		}
		openings++
		opening, snap := openings, r.Snap
		gate.ShowWorkspace(widget.WrappedText(themes.Dim, "◷ Comparing…"))
		p.pump.Go(func(ctx context.Context) {
			diff, err := r.Handle.ChangesSinceHuman(ctx, snap)
			render := display.Patch(diff, err, dialog.GateTextWidth)
			p.pump.Post(func() {
				if opening == openings {
					gate.ShowWorkspace(render)
				}
			})
		})
	}
}

func readEvidence(handle *engine.Run, snap engine.Snapshot, moves []engine.Move) (dialog.Evidence, error) {
	show, err := handle.Show(snap)
	if err != nil {
		show = err.Error()
	}
	e := dialog.Evidence{Visit: snap.Latest(snap.At), Label: handle.Label(snap), Show: show, Moves: moves}
	for _, v := range snap.SinceHuman() {
		if !v.EndedAt.IsZero() {
			e.Since = append(e.Since, display.VisitRow(snap, v, 44))
		}
	}
	last, _ := snap.Gates[snap.At].Last()
	approval := slices.IndexFunc(moves, func(m engine.Move) bool { return m.Approve })
	for _, file := range moves[approval].Freezes {
		d := dialog.GateDocument{File: file}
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
