package dialogs

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
)

// begun holds the notes and answers that the user began at one place of a run.
// They outlive the dialog, the wait and the run, so that quitting can ask about them.
type begun struct {
	runDir, place string
	drafts        dialog.Drafts
}

// drafts returns the notes and answers that the user has begun since the run's last visit.
func (p *Presenter) drafts(r *runs.Run) dialog.Drafts {
	dir, place := r.Handle.Dir(), fmt.Sprint(r.Snap.At, " ", len(r.Snap.Visits))
	if i := slices.IndexFunc(p.begun, func(b begun) bool { return b.runDir == dir && b.place == place }); i >= 0 {
		return p.begun[i].drafts
	}
	p.begun = slices.DeleteFunc(p.begun, func(b begun) bool { return b.runDir == dir && len(b.unsent()) == 0 })
	drafts := dialog.Drafts{}
	p.begun = append(p.begun, begun{runDir: dir, place: place, drafts: drafts})
	return drafts
}

func (b begun) unsent() []dialog.Unsent { return b.drafts.Unsent(filepath.Base(b.runDir)) }

// Unsent returns the notes and answers that the user has begun in any run, and not sent.
func (p *Presenter) Unsent() (unsent []dialog.Unsent) {
	for _, b := range p.begun {
		unsent = append(unsent, b.unsent()...)
	}
	return unsent
}
