package ledger

import (
	"errors"
	"io"
	"os"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// Past is a run's history up to just before one of its visits.
type Past struct {
	State      *machine.State
	Checkpoint machine.Checkpoint // the nearest; the zero value if there is none
	// Late are the checkpoints of the past that were recorded after the visit opened. They name no visit from that one on.
	Late    []machine.Checkpoint
	Unsaved []string // the nodes that worked after the nearest checkpoint

	// WorkDir and Worktree say where the run works today. Its project may have been moved since.
	WorkDir  string
	Worktree *machine.Worktree

	from      store.Folder
	records   []machine.Record
	documents map[string]string // the hash of each document and question
}

// Past reads the run up to just before the visit with that index.
func (l *Ledger) Past(visit int) (*Past, error) {
	if err := l.Sync(); err != nil {
		return nil, err
	}
	journal, err := l.Folder.OpenJournal(os.O_RDONLY)
	if err != nil {
		return nil, err
	}
	p := &Past{State: machine.NewState(), from: l.Folder, documents: map[string]string{}}
	p.WorkDir, p.Worktree = l.PresentPlace()
	var reached, passed bool
	err = journal.Read(func(r machine.Record) error {
		var kept []machine.Event
		later := reached
		for _, e := range r.Events {
			// The list of an each belongs to the visit that renders it.
			reached = reached || (e.Opened != nil || e.Listed != nil) && len(p.State.Visits)+1 == visit
			passed = passed || later && (e.Tried != nil || e.Closed != nil)
			if e.Checkpoint != nil && !passed {
				p.addCheckpoint(*e.Checkpoint, reached)
			}
			if reached || e.Relocated != nil { // A move of the project would take the fork out of its own worktree.
				continue
			}
			kept = append(kept, e)
			if err := p.applyEvent(r, e); err != nil {
				return err
			}
		}
		if len(kept) > 0 {
			r.Events = kept
			p.records = append(p.records, r)
		}
		return nil
	})
	return p, errors.Join(err, journal.Close())
}

// PresentPlace returns the run's working directory and worktree, also if the project was moved after the run ended.
func (l *Ledger) PresentPlace() (string, *machine.Worktree) {
	s := l.State
	move, moved := l.findMove()
	if !moved {
		return s.WorkDir, s.Worktree
	}
	if s.Worktree == nil {
		return move.apply(s.WorkDir), nil
	}
	return move.apply(s.WorkDir), &machine.Worktree{Dir: move.apply(s.Worktree.Dir), Branch: s.Worktree.Branch, Repo: move.to}
}

func (p *Past) addCheckpoint(c machine.Checkpoint, late bool) {
	if late {
		c.Before = slices.DeleteFunc(slices.Clone(c.Before), func(visit int) bool { return visit > len(p.State.Visits) })
		c.After = slices.DeleteFunc(slices.Clone(c.After), func(visit int) bool { return visit > len(p.State.Visits) })
		p.Late = append(p.Late, c)
	}
	p.Checkpoint, p.Unsaved = c, nil
}

func (p *Past) applyEvent(r machine.Record, e machine.Event) error {
	if v := machine.Worked(p.State, e); v != nil && !slices.Contains(p.Unsaved, v.Node) {
		p.Unsaved = append(p.Unsaved, v.Node)
	}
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
		for _, ext := range []string{"log", "stdout", "stderr", "prompt", "raw", "transcript"} {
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
