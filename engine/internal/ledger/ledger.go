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

// Ledger reads and writes one run. It is not safe for use by several goroutines.
type Ledger struct {
	Folder  store.Folder
	RunPath string // the run as the caller spelled it
	State   *machine.State

	listener   func(machine.Record, *machine.State)
	notified   int  // the number of the last record that listener has had or does not want
	atWork     bool // the workspace has been checked since the run last rested
	loop       *loop.Loop
	source     machine.Source // what loop was compiled from
	journal    *store.Journal // open between OpenForMoves and Close
	offset     int64
	viewsDue   time.Time // when the views may next be written while the run works
	viewsStale bool      // the views lack something that this ledger recorded

	drives      bool // the ledger is the driver's
	tookOverAt  int  // the number of the last record when the driver took the run over
	interrupted bool // the driver is leaving, and takes no more checkpoints
	overtaken   bool // another process has moved the run during a checkpoint, and no Commit has seen that
}

// New returns a ledger that has read nothing yet.
func New(folder store.Folder, runPath string) *Ledger {
	return &Ledger{Folder: folder, RunPath: runPath, State: machine.NewState()}
}

// OpenForMoves opens the journal for moves, until Close.
func (l *Ledger) OpenForMoves() error {
	var err error
	l.journal, err = l.openJournal(os.O_RDWR)
	return err
}

// Close undoes OpenForMoves. Every record was synced, so a failure to close loses nothing.
func (l *Ledger) Close() {
	_ = l.journal.Close()
	l.journal = nil
}

func (l *Ledger) openJournal(flag int) (*store.Journal, error) {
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

// Behind reports whether another process has written to the journal since the last move. The ledger must be open for moves.
func (l *Ledger) Behind() bool { return l.overtaken || l.journal.Behind() }

// Sync applies the records that are new. After a failure, the next call reads the journal from its start.
func (l *Ledger) Sync() error {
	journal := l.journal
	if journal == nil {
		var err error
		journal, err = l.openJournal(os.O_RDONLY)
		if err != nil {
			return err
		}
		defer func() { _ = journal.Close() }()
	}
	err := journal.Read(func(r machine.Record) error {
		l.State.Seq = r.Seq
		err := machine.Apply(l.State, r.At, r.Events)
		if err == nil {
			l.notify(r)
		}
		return err
	})
	l.offset = journal.Offset()
	if err == nil && l.State.Seq == 0 {
		err = fmt.Errorf("%s holds no record: the run never started; delete the folder and start again", l.Folder.JournalPath())
	}
	if err != nil {
		l.reset()
	}
	return err
}

// reset drops the state, which may differ from the journal, so that the next Sync rebuilds it.
func (l *Ledger) reset() {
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

// RestoreFolder makes a deleted folder again from the open journal and the loop in memory.
func (l *Ledger) RestoreFolder() error {
	if err := errors.Join(l.Sync(), l.Folder.Remake()); err != nil {
		return err
	}
	if _, err := l.UseLoop(l.loop); err != nil {
		return err
	}
	if err := l.journal.CopyTo(l.Folder.JournalPath()); err != nil {
		return err
	}
	deleted := l.journal
	revived, err := l.openJournal(os.O_RDWR)
	if err != nil {
		return err
	}
	l.journal = revived
	return deleted.Close()
}

// OnRecord calls listener once for each record whose number is above after, whoever wrote it. The listener also gets the state
// just after that record.
func (l *Ledger) OnRecord(after int, listener func(machine.Record, *machine.State)) {
	l.listener, l.notified = listener, after
	if after < l.State.Seq {
		l.reset()
	}
}

func (l *Ledger) notify(r machine.Record) {
	if l.listener != nil && r.Seq > l.notified {
		l.notified = r.Seq
		l.listener(r, l.State)
	}
}
