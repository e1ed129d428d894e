package runs

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
)

// Documents are a run's documents and questions at one moment.
type Documents struct {
	Files   []engine.Document // A question has no Artifact.
	Changes []Change
}

// Change is a frozen file that has changed.
type Change struct {
	File, FrozenBy string
	Frozen, Now    string // These are its two texts.
	Unreadable     string // This says why one of them is not known.
}

// ChangesOf returns the change to that file, if there is one.
func (d Documents) ChangesOf(file string) []Change {
	return slices.DeleteFunc(slices.Clone(d.Changes), func(c Change) bool { return c.File != file })
}

func readDocuments(handle *engine.Run, snap engine.Snapshot) (Documents, error) {
	files, err := handle.Documents(snap)
	if err != nil {
		return Documents{}, err
	}
	for _, q := range snap.Questions {
		d := engine.Document{File: q.File}
		if _, hash, err := handle.Read(q.File); err == nil {
			d.Hash = hash
		}
		if freeze, frozen := snap.Freezes[q.File]; frozen {
			d.FrozenBy, d.Broken = "its answer", freeze.Hash != d.Hash
		}
		files = append(files, d)
	}
	documents := Documents{Files: files}
	for _, d := range files {
		if d.Broken {
			documents.Changes = append(documents.Changes, readChange(handle, snap, d))
		}
	}
	return documents, nil
}

func readChange(handle *engine.Run, snap engine.Snapshot, d engine.Document) Change {
	c := Change{File: d.File, FrozenBy: d.FrozenBy}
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
