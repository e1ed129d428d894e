package dialogs

import (
	"context"
	"errors"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
)

// move makes a human move off the goroutine that draws, answers the box that asked for it, and gives the run a driver.
func (p *Presenter) move(r *runs.Run, box *dialog.Box, record func(context.Context) (engine.Snapshot, error)) {
	p.pump.Go(func(ctx context.Context) {
		_, err := record(ctx)
		p.pump.Post(func() {
			box.Done(err)
			if err == nil {
				p.tracker.Drive(r)
			}
		})
	})
}

// refuseUnsaved refuses the box's move if one of those files of the run has edits that are not saved, and reports whether it did.
func (p *Presenter) refuseUnsaved(box *dialog.Box, r *runs.Run, files ...string) bool {
	for _, file := range files {
		if p.editor.Unsaved(r.Path(file)) {
			box.Done(errors.New(file + " has edits that are not saved. Go back with Esc, then save or undo them"))
			return true
		}
	}
	return false
}

func (p *Presenter) edit(r *runs.Run, file string) { p.editor.Open(r.Path(file), loop.Pos{}) }
