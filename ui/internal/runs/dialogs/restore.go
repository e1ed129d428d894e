package dialogs

import (
	"context"
	"errors"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
)

// warnOfChanges raises the alarm for each frozen file that has changed since the run's documents were last read.
func (p *Presenter) warnOfChanges(r *runs.Run, before runs.Documents) {
	for _, c := range r.Documents.Changes {
		if len(before.ChangesOf(c.File)) == 0 {
			p.window.Say(themes.Error, c.File+" changed after "+c.FrozenBy+" froze it. Artifacts shows the difference, and can restore it.")
			p.pump.Beep()
		}
	}
	if offer := p.of(r).restore; offer != nil && len(r.Documents.Changes) == 0 {
		offer.Close()
	}
}

// OfferRestore asks whether to undo changes to frozen files, and does so.
func (p *Presenter) OfferRestore(r *runs.Run, changes []runs.Change) {
	var box *dialog.Box
	box = dialog.Restore(display.Changes(changes), func() {
		p.pump.Go(func(ctx context.Context) {
			var all error
			for _, c := range changes {
				_, err := r.Handle.Restore(ctx, c.File)
				all = errors.Join(all, err)
			}
			p.pump.Post(func() { box.Done(all) })
		})
	})
	p.of(r).restore = box
	p.window.OpenDialog(box)
}
