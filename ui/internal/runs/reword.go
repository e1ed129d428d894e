package runs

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
)

// visitDraft is the file in which a person edits the text of one visit. It is never removed, so a refused edit is not lost.
type visitDraft struct {
	handle *engine.Run
	snap   engine.Snapshot // of the pause
	path   string

	mu    sync.Mutex
	known string // the run's text when the file was opened, or the last that it was handed
}

func draftPath(r *run) string {
	extension := ".md"
	if noun(r.snap) == "command" {
		extension = ".sh"
	}
	return filepath.Join(r.handle.Dir(), "edits", fmt.Sprintf("%s-%d%s", url.PathEscape(r.snap.At), len(r.snap.History), extension))
}

// write puts the visit's text in the file, unless that holds an edit which the run does not have.
func (d *visitDraft) write(ctx context.Context, snap engine.Snapshot) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	text, err := d.handle.Preview(ctx, snap)
	if err != nil {
		return err
	}
	old, err := os.ReadFile(d.path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && string(old) == d.known && d.known != text {
		err = os.MkdirAll(filepath.Dir(d.path), 0o700)
		if err == nil {
			err = os.WriteFile(d.path, []byte(text), 0o600)
		}
	}
	d.known = text
	return err
}

// hand gives the run the file's text if that is new, and reports whether it did.
func (d *visitDraft) hand(ctx context.Context) (bool, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	text, err := os.ReadFile(d.path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && string(text) == d.known {
		return false, nil
	}
	if err == nil {
		_, err = d.handle.Edit(ctx, d.snap, string(text))
	}
	if err != nil {
		return false, fmt.Errorf("the edit is not taken: %w. Your text stays in %s", err, d.path)
	}
	d.known = string(text)
	return true, nil
}

func (s *Side) nothingToEdit() string {
	switch r := s.current; {
	case !r.paused():
		return "the run is not paused"
	case noun(r.snap) == "":
		return r.snap.At + " launches nothing"
	}
	return ""
}

// editVisit opens the text of the visit that the run holds before. Each save hands it to the run.
func (s *Side) editVisit(r *run) {
	snap := r.snap
	if path := draftPath(r); r.visitDraft == nil || r.visitDraft.path != path {
		r.visitDraft = &visitDraft{handle: r.handle, snap: snap, path: path}
	}
	draft := r.visitDraft
	s.steer(func(ctx context.Context) (engine.Snapshot, error) { return snap, draft.write(ctx, snap) }, func() {
		s.editor.OpenFor(draft.path, func() { s.handOver(draft) })
		s.shell.Say(themes.Accent, "Ctrl-S hands this "+noun(snap)+" to the run. F5 and F10 do so too, and go on.")
	})
}

func (s *Side) handOver(draft *visitDraft) {
	s.pump.Go(func(ctx context.Context) {
		if taken, err := draft.hand(ctx); err != nil {
			s.report(ctx, err)
		} else if taken {
			s.pump.Post(func() { s.shell.Say(themes.OK, "The edit is taken, for this visit of "+draft.snap.At+" only.") })
		}
	})
}
