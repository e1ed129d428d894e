package dialogs

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
)

// autoSubmitDelay is how long an accepted document must be left alone before it is submitted unasked.
const autoSubmitDelay = time.Second

// dispatch keeps the dialog of an external dispatch in step with its document.
type dispatch struct {
	presenter *Presenter
	run       *runs.Run
	visit     *engine.Visit
	dialog    *dialog.Dispatch
	draft     engine.Draft
	changed   time.Time // when the draft was first seen
	looks     int       // an answer to an earlier look than the last is dropped
}

func (p *Presenter) newDispatch(r *runs.Run, draft engine.Draft) *dispatch {
	d := &dispatch{presenter: p, run: r, visit: r.Snap.Dispatch(), draft: draft, changed: time.Now()}
	message := r.Handle.Message(r.Snap, d.visit)
	d.dialog = dialog.NewDispatch(dialog.DispatchRequest{
		Visit: d.visit, Message: message, Outcomes: r.Snap.Loop.Node(d.visit.Node).Outcomes(), Auto: p.AutoResult,
		Copy: func() { p.editor.Copy(message) },
		Edit: d.edit, RunGuard: func() { d.look(true) }, Submit: d.submit,
	})
	d.look(false)
	return d
}

func (d *dispatch) update(w reading) {
	if w.draft != d.draft {
		d.draft, d.changed = w.draft, time.Now()
		d.look(false)
	}
}

// look shows the document, and then its verdict.
func (d *dispatch) look(fresh bool) {
	d.looks++
	shown := dialog.DispatchDocument{Unwritten: d.draft.Unwritten}
	d.dialog.Update(shown)
	if shown.Unwritten != "" {
		return
	}
	look, draft, snap, pump := d.looks, d.draft, d.run.Snap, d.presenter.pump
	show := func(draft dialog.DispatchDocument) {
		pump.Post(func() { d.show(look, draft) })
	}
	pump.Go(func(ctx context.Context) {
		// The verdict tells of a document that cannot be read.
		if text, _, err := d.run.Handle.Read(d.visit.Document); err == nil {
			shown.Text = text
			show(shown)
		}
		document := engine.Document{Artifact: snap.Loop.Node(d.visit.Node).Writes, File: d.visit.Document}
		verdict := draft.Weigh(snap, d.run.Verdict(ctx, snap, document, fresh))
		shown.Verdict = &verdict
		show(shown)
	})
}

func (d *dispatch) show(look int, draft dialog.DispatchDocument) {
	if look != d.looks {
		return
	}
	d.dialog.Update(draft)
	if !draft.Accepted() || !d.presenter.AutoResult {
		return
	}
	d.presenter.pump.PostAfter(autoSubmitDelay-time.Since(d.changed), func() {
		if look == d.looks && d.presenter.isShown(d.run, d.dialog.Box) {
			d.submit()
		}
	})
}

// edit opens the document, which starts empty if nobody has written it.
func (d *dispatch) edit() {
	p := d.presenter
	p.pump.Go(func(ctx context.Context) {
		file, err := os.OpenFile(d.run.Path(d.visit.Document), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
		if err == nil {
			err = file.Close()
		}
		if err != nil && !errors.Is(err, fs.ErrExist) {
			p.tracker.Report(ctx, err)
			return
		}
		p.pump.Post(func() { p.edit(d.run, d.visit.Document) })
	})
}

func (d *dispatch) submit() {
	handle, snap, seen := d.run.Handle, d.run.Snap, d.draft
	if d.presenter.refuseUnsaved(d.dialog.Box, d.run, d.visit.Document) {
		return
	}
	d.presenter.move(d.run, d.dialog.Box, func(ctx context.Context) (engine.Snapshot, error) {
		if now, err := handle.Draft(ctx, snap); err != nil {
			return engine.Snapshot{}, err
		} else if now != seen {
			return engine.Snapshot{}, &engine.Refusal{Reasons: []string{d.visit.Document + " has just changed; look at it again"}}
		}
		_, after, err := handle.Result(ctx, d.visit.Dispatch)
		return after, err
	})
}
