package debug

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"sync"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
)

// visitDraft is the file in which a person edits the text of one visit. It is never removed, so a refused edit is not lost.
type visitDraft struct {
	handle *engine.Run
	snap   engine.Snapshot // of the pause
	path   string

	mu    sync.Mutex
	known string // the run's text when the file was opened, or the last that it was handed
}

func draftPath(r *runs.Run) string {
	extension := ".md"
	if launchedText(r.Snap) == "command" {
		extension = ".sh"
	}
	return filepath.Join(r.Handle.Dir(), "edits", fmt.Sprintf("%s-%d%s", url.PathEscape(r.Snap.At), len(r.Snap.History), extension))
}

// write puts the visit's text in the file, unless that holds an edit which the run does not have.
func (v *visitDraft) write(ctx context.Context, snap engine.Snapshot) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	text, err := v.handle.Preview(ctx, snap)
	if err != nil {
		return err
	}
	old, err := os.ReadFile(v.path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && string(old) == v.known && v.known != text {
		err = os.MkdirAll(filepath.Dir(v.path), 0o700)
		if err == nil {
			err = os.WriteFile(v.path, []byte(text), 0o600)
		}
	}
	v.known = text
	return err
}

// submit gives the run the file's text if that is new, and reports whether it did.
func (v *visitDraft) submit(ctx context.Context) (bool, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	text, err := os.ReadFile(v.path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && string(text) == v.known {
		return false, nil
	}
	if err == nil {
		_, err = v.handle.Edit(ctx, v.snap, string(text))
	}
	if err != nil {
		return false, fmt.Errorf("the edit is not taken: %w. Your text stays in %s", err, v.path)
	}
	v.known = string(text)
	return true, nil
}

func (d *Debugger) nothingToEdit() string {
	switch r := d.tracker.Current(); {
	case !r.Paused():
		return "the run is not paused"
	case launchedText(r.Snap) == "":
		return r.Snap.At + " has no prompt or command"
	}
	return ""
}

// EditVisit opens the text of the visit that the run holds before. Each save hands it to the run.
func (d *Debugger) EditVisit(r *runs.Run) {
	snap := r.Snap
	if path := draftPath(r); d.drafts[r] == nil || d.drafts[r].path != path {
		d.drafts[r] = &visitDraft{handle: r.Handle, snap: snap, path: path}
	}
	draft := d.drafts[r]
	d.tracker.Record(func(ctx context.Context) (engine.Snapshot, error) { return snap, draft.write(ctx, snap) }, func() {
		d.editor.OpenAndWatchSaves(draft.path, func() { d.submitDraft(draft) })
		d.window.Say(themes.Accent, "Ctrl-S hands this "+launchedText(snap)+" to the run. F5 and F10 do so too, and go on.")
	})
}

func (d *Debugger) submitDraft(draft *visitDraft) {
	d.pump.Go(func(ctx context.Context) {
		if taken, err := draft.submit(ctx); err != nil {
			d.tracker.Report(ctx, err)
		} else if taken {
			d.pump.Post(func() { d.window.Say(themes.OK, "The edit is taken, for this visit of "+draft.snap.At+" only.") })
		}
	})
}
