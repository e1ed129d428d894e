package dialogs

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
)

// OfferResume asks whether to resume a run that has stopped, or to start a new one.
func (p *Presenter) OfferResume(r *runs.Run) {
	if stoppedOnError(r.Snap) {
		p.Present(r)
	} else {
		p.window.OpenDialog(p.resumeDialog(r))
	}
}

// resumeDialog is the dialog of a run that was interrupted or has stopped on an error.
func (p *Presenter) resumeDialog(r *runs.Run) *dialog.Box {
	trouble := dialog.Trouble{Title: "Continue?", Why: "The run of " + r.Snap.LoopName + " stopped at " + r.Snap.At + "."}
	if stoppedOnError(r.Snap) {
		trouble = p.describeTrouble(r, "✗ Stopped at "+r.Snap.At+". Continue?", r.Snap.Condition().Reason)
	}
	var box *dialog.Resume
	var edits *editsOffer
	box = dialog.NewResume(trouble, dialog.ResumeChoices{
		WithEdits: func() { p.debugger.AdoptThen(r, func() { p.Resume(r) }) },
		Resume:    func() { edits.unlessJustEdited(func() { p.Resume(r) }) },
		StartNew:  p.StartNew,
	})
	edits = p.offerEdits(r, box.Box, box.SetEdited)
	return box.Box
}

// editsOffer tells a dialog whether the loop has edits that the run has not adopted.
type editsOffer struct {
	presenter *Presenter
	run       *runs.Run
	box       *dialog.Box
	show      func(edited bool)
	edited    bool // This is what the dialog was told last.
}

// offerEdits calls show each time that box opens.
func (p *Presenter) offerEdits(r *runs.Run, box *dialog.Box, show func(edited bool)) *editsOffer {
	e := &editsOffer{presenter: p, run: r, box: box, show: show}
	box.OnOpen = func() { e.compare(func() {}) }
	return e
}

// compare compares the run's copy of the loop with the user's, tells the dialog, and calls then.
func (e *editsOffer) compare(then func()) {
	p := e.presenter
	p.pump.Go(func(context.Context) {
		// The run's Snap may not show an adoption of a moment ago. A run that cannot be read says so when it is moved.
		snap, err := e.run.Handle.Snapshot()
		outdated := err == nil && snap.Outdated()
		p.pump.Post(func() {
			e.edited = outdated || slices.ContainsFunc(slices.Collect(maps.Keys(e.run.Snap.Source.Files)), p.editor.Unsaved)
			e.show(e.edited)
			then()
		})
	})
}

// unlessJustEdited calls goOn, unless the loop has edits that the dialog did not offer, as from another editor. Then it
// has the user choose again.
func (e *editsOffer) unlessJustEdited(goOn func()) {
	offered := e.edited
	e.compare(func() {
		if offered || !e.edited {
			goOn()
			return
		}
		e.box.Done(errors.New("the loop has changed since this dialog opened; choose again"))
		e.presenter.window.OpenDialog(e.box)
	})
}
