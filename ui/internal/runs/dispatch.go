package runs

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// stillFor is how long an accepted document must be left alone before it is submitted unasked.
const stillFor = time.Second

// dispatch keeps the dialog of an external dispatch in step with its document.
type dispatch struct {
	side    *Side
	run     *run
	visit   *engine.Visit
	dialog  *dialog.Dispatch
	draft   engine.Draft
	changed time.Time // when the draft was first seen
	looks   int       // an answer to an earlier look than the last is dropped
}

func (s *Side) newDispatch(r *run, draft engine.Draft) *dispatch {
	d := &dispatch{side: s, run: r, visit: r.snap.Dispatch(), draft: draft, changed: time.Now()}
	message := r.handle.Message(r.snap, d.visit)
	d.dialog = dialog.NewDispatch(dialog.Errand{
		Visit: d.visit, Message: message, Outcomes: r.snap.Loop.Node(d.visit.Node).Outcomes(), Auto: s.AutoResult,
		Copy: func() { s.editor.Copy(message) },
		Edit: d.edit, Judge: func() { d.look(true) }, Submit: d.submit,
	})
	d.look(false)
	return d
}

func (d *dispatch) update(w wait) {
	if w.draft != d.draft {
		d.draft, d.changed = w.draft, time.Now()
		d.look(false)
	}
}

// look shows the document, and then its verdict.
func (d *dispatch) look(again bool) {
	d.looks++
	shown := dialog.Draft{Unwritten: d.draft.Unwritten}
	d.dialog.Update(shown)
	if shown.Unwritten != "" {
		return
	}
	look, draft, snap, pump := d.looks, d.draft, d.run.snap, d.side.pump
	show := func(draft dialog.Draft) {
		pump.Post(func() { d.show(look, draft) })
	}
	pump.Go(func(ctx context.Context) {
		// The verdict tells of a document that cannot be read.
		if text, _, err := d.run.handle.Read(d.visit.Document); err == nil {
			shown.Text = text
			show(shown)
		}
		document := engine.Document{Artifact: snap.Loop.Node(d.visit.Node).Writes, File: d.visit.Document}
		verdict := draft.Weigh(snap, d.run.judge.verdict(ctx, snap, document, again))
		shown.Verdict = &verdict
		show(shown)
	})
}

func (d *dispatch) show(look int, draft dialog.Draft) {
	if look != d.looks {
		return
	}
	d.dialog.Update(draft)
	if !draft.Accepted() || !d.side.AutoResult {
		return
	}
	time.AfterFunc(stillFor-time.Since(d.changed), func() {
		d.side.pump.Post(func() {
			if look == d.looks && d.run.asking.box == d.dialog.Box {
				d.submit()
			}
		})
	})
}

// edit opens the document, which starts empty if nobody has written it.
func (d *dispatch) edit() {
	s := d.side
	s.pump.Go(func(ctx context.Context) {
		file, err := os.OpenFile(filepath.Join(d.run.handle.Dir(), d.visit.Document), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
		if err == nil {
			err = file.Close()
		}
		if err != nil && !errors.Is(err, fs.ErrExist) {
			s.report(ctx, err)
			return
		}
		s.pump.Post(func() { s.edit(d.run, d.visit.Document) })
	})
}

func (d *dispatch) submit() {
	handle, snap, seen := d.run.handle, d.run.snap, d.draft
	if d.side.unsaved(d.run, d.visit.Document) {
		return
	}
	d.side.move(d.run, d.run.asking.box, func(ctx context.Context) (engine.Snapshot, error) {
		if now, err := handle.Draft(ctx, snap); err != nil {
			return engine.Snapshot{}, err
		} else if now != seen {
			return engine.Snapshot{}, &engine.Refusal{Reasons: []string{d.visit.Document + " has just changed; look at it again"}}
		}
		_, after, err := handle.Result(ctx, d.visit.Dispatch)
		return after, err
	})
}
