// Package ledger joins the machine to a run folder: it keeps a state in step
// with the journal, and records moves under the move lock.
package ledger

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Ledger is one reader's or writer's hold on a run. It is for one goroutine.
type Ledger struct {
	Folder  store.Folder
	RunPath string // the run as the caller spelled it
	State   *machine.State

	hear             func(machine.Record, *machine.State)
	heard            int // the last record that hear need not get
	loop             *loop.Loop
	source           machine.Source // what loop was compiled from
	journal          *store.Journal // open between Hold and Close
	offset           int64
	viewsDue         time.Time // when the views may next be written while the run works
	failedCheckpoint bool      // that has been told
	stale            bool      // the views lack something that this ledger recorded
}

// New returns a ledger that has read nothing yet.
func New(folder store.Folder, runPath string) *Ledger {
	return &Ledger{Folder: folder, RunPath: runPath, State: machine.NewState()}
}

// Hold opens the journal for moves, until Close.
func (l *Ledger) Hold() error {
	var err error
	l.journal, err = l.open(os.O_RDWR)
	return err
}

// Close ends a Hold. Every record was synced, so a failure to close loses nothing.
func (l *Ledger) Close() {
	_ = l.journal.Close()
	l.journal = nil
}

func (l *Ledger) open(flag int) (*store.Journal, error) {
	journal, err := l.Folder.OpenJournal(flag)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s is not a run: it has no events.ndjson; name a run's id, its folder or its run.json", l.RunPath)
	case err != nil:
		return nil, fmt.Errorf("the run cannot be opened: %w; check the folder's owner and permissions", err)
	}
	journal.Skip(l.offset, l.State.Seq)
	return journal, nil
}

// Behind reports whether someone else has written to a held journal.
func (l *Ledger) Behind() bool { return l.journal.Behind() }

// Sync folds in the records that are new. After a failure it starts over the next time.
func (l *Ledger) Sync() error {
	journal := l.journal
	if journal == nil {
		var err error
		journal, err = l.open(os.O_RDONLY)
		if err != nil {
			return err
		}
		defer func() { _ = journal.Close() }()
	}
	err := journal.Read(func(r machine.Record) error {
		l.State.Seq = r.Seq
		err := machine.Apply(l.State, r.At, r.Events)
		if err == nil {
			l.tell(r)
		}
		return err
	})
	l.offset = journal.Offset()
	if err == nil && l.State.Seq == 0 {
		err = fmt.Errorf("%s holds no record: the run never started; delete the folder and start again", l.Folder.JournalPath())
	}
	if err != nil {
		l.forget()
	}
	return err
}

// forget drops a state that may not be the journal's.
func (l *Ledger) forget() {
	l.State, l.offset = machine.NewState(), 0
	if l.journal != nil {
		l.journal.Skip(0, 0)
	}
}

// Deleted reports whether the journal is gone from the folder.
func (l *Ledger) Deleted() bool {
	_, err := os.Stat(l.Folder.JournalPath())
	return errors.Is(err, fs.ErrNotExist)
}

// Revive makes a deleted folder again from the held journal and the loop in memory.
func (l *Ledger) Revive() error {
	if err := errors.Join(l.Sync(), l.Folder.Remake()); err != nil {
		return err
	}
	if _, err := l.Use(l.loop); err != nil {
		return err
	}
	if err := l.journal.CopyTo(l.Folder.JournalPath()); err != nil {
		return err
	}
	deleted := l.journal
	revived, err := l.open(os.O_RDWR)
	if err != nil {
		return err
	}
	l.journal = revived
	return deleted.Close()
}

// Tell passes each record after that one to hear, once, whoever wrote it, with the state just after it.
func (l *Ledger) Tell(after int, hear func(machine.Record, *machine.State)) {
	l.hear, l.heard = hear, after
	if after < l.State.Seq {
		l.forget()
	}
}

func (l *Ledger) tell(r machine.Record) {
	if l.hear != nil && r.Seq > l.heard {
		l.heard = r.Seq
		l.hear(r, l.State)
	}
}
