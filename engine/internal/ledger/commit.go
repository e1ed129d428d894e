package ledger

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/internal/view"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Move collects the events of one record. Its Machine sees the events that have been added so far.
type Move struct {
	machine.Machine
	At     time.Time
	events []machine.Event
}

// Emit adds what a function of the machine returned to the record.
func (m *Move) Emit(events []machine.Event, err error) error {
	if err != nil || len(events) == 0 {
		return err
	}
	m.events = append(m.events, events...)
	return machine.Apply(m.State, m.At, events)
}

// CheckModules calls Ledger.CheckModules.
func (m *Move) CheckModules() error { return m.World.(*world).ledger.CheckModules() }

// Add adds events that need no decision to the record.
func (m *Move) Add(events ...machine.Event) error { return m.Emit(events, nil) }

// Machine returns the machine on the state as it was last read.
func (l *Ledger) Machine(ctx context.Context) (machine.Machine, error) {
	compiled, err := l.Loop()
	if err != nil {
		return machine.Machine{}, err
	}
	return l.machine(ctx, compiled), nil
}

func (l *Ledger) machine(ctx context.Context, compiled *loop.Loop) machine.Machine {
	return machine.Machine{Loop: compiled, State: l.State, World: &world{ctx: ctx, ledger: l, loop: compiled}}
}

// Commit waits for the move lock, lets decide make a move on the state as it
// then is, and records all that it emitted or nothing. It returns the record,
// which has no events if there was no move. The ledger must be open for moves.
func (l *Ledger) Commit(ctx context.Context, decide func(*Move) error) (machine.Record, error) {
	lock, err := l.Folder.LockMove(ctx)
	if err != nil {
		return machine.Record{}, fmt.Errorf("the run cannot be locked: %w", err)
	}
	defer lock.Release()
	if err := l.Sync(); err != nil {
		return machine.Record{}, err
	}
	m, err := l.Machine(ctx)
	if err != nil {
		return machine.Record{}, err
	}
	return l.record(ctx, m, decide)
}

// Begin records the first move of a run on a loop that was given to UseLoop. The ledger must be open for moves.
func (l *Ledger) Begin(ctx context.Context, decide func(*Move) error) error {
	lock, err := l.Folder.LockMove(ctx)
	if err != nil {
		return err
	}
	defer lock.Release()
	_, err = l.record(ctx, l.machine(ctx, l.loop), decide)
	return err
}

func (l *Ledger) record(ctx context.Context, m machine.Machine, decide func(*Move) error) (machine.Record, error) {
	move := &Move{Machine: m, At: time.Now().UTC().Truncate(time.Millisecond)}
	err := decide(move)
	if err == nil {
		err = l.checkpoint(ctx, move)
	}
	record := machine.Record{Seq: l.State.Seq + 1, At: move.At, Events: move.events}
	if err == nil && len(move.events) > 0 {
		err = l.journal.Append(record)
		if err == nil {
			l.State.Seq, l.offset, l.viewsStale = record.Seq, l.journal.Offset(), true
			l.notify(record)
		}
	}
	if err != nil {
		if len(move.events) > 0 {
			l.reset()
			err = errors.Join(err, l.Sync())
		}
		return machine.Record{}, errors.Join(err, m.World.(*world).undo())
	}
	l.writeViews()
	return record, nil
}

// ViewsDue returns when a Commit, even an empty one, will bring the views up to date. It is false if they are.
func (l *Ledger) ViewsDue() (time.Time, bool) { return l.viewsDue, l.viewsStale }

// writeViews replaces the views when the run comes to rest or a dispatch opens. Otherwise it writes them so seldom that a long
// run's steps cost no more than a short one's. The move is safe in the journal, so a failure here only leaves the views stale.
func (l *Ledger) writeViews() {
	began := time.Now()
	resting := l.State.Phase() != machine.Running || l.State.Dispatch() != nil
	if !l.viewsStale || !resting && began.Before(l.viewsDue) {
		return
	}
	compiled, err := l.Loop()
	l.viewsStale = err != nil || view.Write(l.Folder, compiled, l.State) != nil
	l.viewsDue = time.Now().Add(max(time.Second, 50*time.Since(began)))
}

// ReadOnlyMachine returns a machine for asking about a state. Its moves are never recorded.
func ReadOnlyMachine(ctx context.Context, folder store.Folder, runPath string, compiled *loop.Loop, s *machine.State) machine.Machine {
	return (&Ledger{Folder: folder, RunPath: runPath, State: s}).machine(ctx, compiled)
}
