package dialogs

import (
	"context"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
)

func (p *Presenter) questionDialog(r *runs.Run, w reading) needDialog {
	var box *dialog.Box
	box = dialog.Questions(w.questions, p.drafts(r), func(answers []engine.Answer) {
		p.move(r, box, func(ctx context.Context) (engine.Snapshot, error) { return r.Handle.Answer(ctx, answers...) })
	})
	return needDialog{box: box}
}
