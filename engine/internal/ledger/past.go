package ledger

import (
	"errors"
	"io"
	"os"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// Past is a run up to just before one of its visits.
type Past struct {
	State      *machine.State
	Checkpoint machine.Checkpoint // the nearest; the zero value if there is none

	from      store.Folder
	records   []machine.Record
	documents map[string]string // the hash of each document and question
}

// Past reads the run up to just before the visit with that index.
func (l *Ledger) Past(visit int) (*Past, error) {
	journal, err := l.Folder.OpenJournal(os.O_RDONLY)
	if err != nil {
		return nil, err
	}
	p, reached := &Past{State: machine.NewState(), from: l.Folder, documents: map[string]string{}}, false
	err = journal.Read(func(r machine.Record) error {
		if reached {
			return nil
		}
		kept := 0
		for _, e := range r.Events {
			if e.Checkpoint != nil {
				p.Checkpoint = *e.Checkpoint
			}
			// The list of an each belongs to the visit that renders it.
			reached = reached || (e.Opened != nil || e.Listed != nil) && len(p.State.Visits)+1 == visit
			if !reached {
				kept++
				if err := p.applyEvent(r, e); err != nil {
					return err
				}
			}
		}
		r.Events = r.Events[:kept]
		if kept > 0 {
			p.records = append(p.records, r)
		}
		return nil
	})
	return p, errors.Join(err, journal.Close())
}

func (p *Past) applyEvent(r machine.Record, e machine.Event) error {
	switch {
	case e.Closed != nil && p.State.Visit(e.Closed.Visit) != nil:
		p.documents[p.State.Visit(e.Closed.Visit).Document] = e.Closed.Hash
	case e.Asked != nil:
		p.documents[e.Asked.File] = e.Asked.Hash
	case e.Answered != nil:
		if i := slices.IndexFunc(p.State.Questions, func(q machine.Question) bool { return q.ID == e.Answered.ID }); i >= 0 {
			p.documents[p.State.Questions[i].File] = e.Answered.Hash
		}
	case e.Refrozen != nil:
		p.documents[e.Refrozen.File] = e.Refrozen.Hash
	case e.Decided != nil:
		for file, hash := range e.Decided.Judged {
			p.documents[file] = hash
		}
	}
	return machine.Apply(p.State, r.At, []machine.Event{e})
}

// CopyFilesFrom copies the past's documents, logs and stored copies into this ledger's new folder.
func (l *Ledger) CopyFilesFrom(p *Past) error {
	var errs []error
	stored, err := os.ReadDir(p.from.Private(""))
	for _, entry := range stored {
		if name := entry.Name(); len(name) == len(store.Sum(nil)) {
			errs = append(errs, copyFile(p.from.Private(name), l.Folder.Private(name)))
		}
	}
	for file, hash := range p.documents {
		if hash != "" {
			errs = append(errs, copyFile(p.from.Private(hash), l.Folder.Path(file)))
		}
	}
	for _, v := range p.State.Visits {
		for _, ext := range []string{"log", "stdout", "stderr", "prompt", "raw"} {
			if err := copyFile(p.from.VisitPath(v.Index, v.Node, ext), l.Folder.VisitPath(v.Index, v.Node, ext)); !errors.Is(err, os.ErrNotExist) {
				errs = append(errs, err)
			}
		}
	}
	return errors.Join(append(errs, err)...)
}

func copyFile(from, to string) error {
	src, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = src.Close() }()
	dst, err := store.Open(to, os.O_TRUNC)
	if err != nil {
		return err
	}
	_, err = io.Copy(dst, src)
	return errors.Join(err, dst.Close())
}

// WriteFork writes the journal of a fork: the past's records, with the first changed by rename, and then the fork's own record.
// The journal appears whole or not at all, so a crash cannot leave a plain copy of the old run.
func (l *Ledger) WriteFork(p *Past, rename func(*machine.Started), fork machine.Record) error {
	rename(p.records[0].Events[0].Started)
	return l.Folder.WriteJournal(append(p.records, fork))
}
