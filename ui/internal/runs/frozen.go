package runs

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// shelf is a run's documents and questions at one moment.
type shelf struct {
	documents []engine.Document // a question has no Artifact
	changes   []dialog.Change   // of those that are broken
}

func readShelf(handle *engine.Run, snap engine.Snapshot) (s shelf, err error) {
	s.documents, err = handle.Documents(snap)
	if err != nil {
		return s, err
	}
	for _, q := range snap.Questions {
		d := engine.Document{File: q.File}
		if _, hash, err := handle.Read(q.File); err == nil {
			d.Hash = hash
		}
		if freeze, frozen := snap.Freezes[q.File]; frozen {
			d.FrozenBy, d.Broken = "its answer", freeze.Hash != d.Hash
		}
		s.documents = append(s.documents, d)
	}
	for _, d := range s.documents {
		if d.Broken {
			s.changes = append(s.changes, readChange(handle, snap, d))
		}
	}
	return s, nil
}

func readChange(handle *engine.Run, snap engine.Snapshot, d engine.Document) dialog.Change {
	c := dialog.Change{File: d.File, FrozenBy: d.FrozenBy}
	var err error
	c.Now, _, err = handle.Read(d.File)
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		c.Frozen, err = handle.Stored(snap.Freezes[d.File].Hash)
	}
	if err != nil {
		c.Unreadable = err.Error()
	}
	return c
}

func (s shelf) changeOf(file string) []dialog.Change {
	return slices.DeleteFunc(slices.Clone(s.changes), func(c dialog.Change) bool { return c.File != file })
}

// shelve takes a fresh reading, and raises the alarm for each frozen file that has changed since the last.
func (s *Side) shelve(r *run, fresh shelf) {
	for _, c := range fresh.changes {
		if len(r.shelf.changeOf(c.File)) == 0 {
			s.shell.Say(themes.Error, c.File+" changed after "+c.FrozenBy+" froze it. Artifacts shows the difference, and can restore it.")
			s.pump.Beep()
		}
	}
	if r.restoring != nil && len(fresh.changes) == 0 {
		r.restoring.Close()
	}
	r.shelf = fresh
}

// offerRestore asks whether to undo the changes, and does so.
func (s *Side) offerRestore(r *run, changes []dialog.Change) {
	var box *dialog.Box
	box = dialog.Restore(changes, func() {
		s.pump.Go(func(ctx context.Context) {
			var all error
			for _, c := range changes {
				_, err := r.handle.Restore(ctx, c.File)
				all = errors.Join(all, err)
			}
			s.pump.Post(func() { box.Done(all) })
		})
	})
	r.restoring = box
	s.shell.Open(box)
}

func (s *Side) nothingChanged() string {
	if s.current == nil || len(s.current.shelf.changes) == 0 {
		return "no frozen file has changed"
	}
	return ""
}

// restore offers to restore the selected document if that has changed, or else all that have.
func (s *Side) restore() {
	changes := s.current.shelf.changeOf(s.artifacts.selected().File)
	if len(changes) == 0 {
		changes = s.current.shelf.changes
	}
	s.offerRestore(s.current, changes)
}
