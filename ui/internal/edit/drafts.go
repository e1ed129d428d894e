package edit

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// draftInterval is the minimum time between two writes of the drafts.
const draftInterval = 300 * time.Millisecond

// draftWriter holds the state of copying unsaved texts to disk, so that they can be recovered after a crash.
type draftWriter struct {
	store               *editor.Drafts
	toDiscard           []editor.Draft // old drafts to remove once the current texts are written
	writing, writeAgain bool
	warned              bool
	quitting            bool // the user has saved or discarded every text in order to quit
}

// draftPath returns the path that identifies the drafts of f. For a loop that was never saved, it is the folder.
func (w *Workspace) draftPath(f *file) string { return cmp.Or(f.Buffer().Path(), w.dir) }

func (w *Workspace) unsavedTexts() (drafts []editor.Draft) {
	for _, f := range w.files {
		if f.Buffer().Dirty() && !w.drafts.quitting {
			drafts = append(drafts, editor.Draft{Path: w.draftPath(f), Text: f.Buffer().Text()})
		}
	}
	return drafts
}

func (d *draftWriter) write(drafts, toDiscard []editor.Draft) error {
	err := d.store.Keep(drafts)
	for _, old := range toDiscard {
		if err == nil {
			err = old.Discard()
		}
	}
	return err
}

// writeDrafts writes the drafts in the background. If a text changes during the write or shortly after it, the drafts
// are written again after draftInterval.
func (w *Workspace) writeDrafts() {
	d := &w.drafts
	d.writeAgain = d.writing
	if d.writing {
		return
	}
	drafts, toDiscard := w.unsavedTexts(), d.toDiscard
	d.writing, d.toDiscard = true, nil
	w.pump.Go(func(ctx context.Context) {
		err := d.write(drafts, toDiscard)
		sleep(ctx, draftInterval)
		w.pump.Post(func() {
			if err != nil && !d.warned {
				w.window.Say(themes.Warning, err.Error()+". Save often")
			}
			d.writing, d.warned = false, err != nil
			if d.writeAgain {
				w.writeDrafts()
			}
		})
	})
}

func sleep(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}

// SaveDrafts writes drafts of the texts that were neither saved nor discarded. It returns the paths to open to recover
// them, or "" if there are none. Call it after the pump has stopped.
func (w *Workspace) SaveDrafts() (string, error) {
	drafts := w.unsavedTexts()
	var paths []string
	for _, draft := range drafts {
		paths = append(paths, draft.Path)
	}
	return strings.Join(paths, " and "), errors.Join(w.drafts.write(drafts, w.drafts.toDiscard), w.drafts.store.Close())
}

// offerDrafts offers to recover each draft of f that an earlier IDE left behind, starting with the newest.
func (w *Workspace) offerDrafts(f *file) {
	path, text := w.draftPath(f), f.Buffer().Text()
	w.pump.Go(func(context.Context) {
		for _, draft := range slices.Backward(w.drafts.store.Find(path)) {
			if draft.Text == text {
				_ = draft.Discard() // If this fails, it is tried again when the file is next opened.
				continue
			}
			info, err := os.Stat(path)
			fileIsNewer := err == nil && !info.IsDir() && info.ModTime().After(draft.Time)
			w.pump.Post(func() { w.offerDraft(f, draft, fileIsNewer) })
		}
	})
}

func (w *Workspace) offerDraft(f *file, draft editor.Draft, fileIsNewer bool) {
	question := "The IDE ended with changes to " + w.displayName(f) + " that were not saved, on " + draft.Time.Format("2 January at 15:04") + "."
	if fileIsNewer {
		question += " The file has changed since."
	}
	discard := func() {
		w.drafts.toDiscard = append(w.drafts.toDiscard, draft)
		w.writeDrafts()
	}
	w.window.OpenDialog(dialog.Confirm("Recover unsaved text", question,
		dialog.Choice{Name: "Recover them", Detail: "Ctrl-Z undoes it", Do: func() {
			if !slices.Contains(w.files, f) { // Opening a loop has closed the starter loop in the meantime.
				w.files = append(w.files, f)
			}
			w.show(f)
			w.window.ShowTab(loopTab)
			f.Do(func() { f.Buffer().SetText(draft.Text) })
			discard()
		}},
		dialog.Choice{Name: "Drop them", Do: discard}))
}
