package ledger

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Move collects the events of one record. Its Machine sees the events that have been added so far.
type Move struct {
	machine.Machine
	At     time.Time
	events []machine.Event

	checkpointed    bool // the move holds its own checkpoint
	needsCheckpoint bool // a checkpoint is to follow its record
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

// Commit waits for the move lock, lets decide make a move on the state as it then is, and records all that it emitted or nothing.
// It then gives up the lock, and takes the move's checkpoint, which gets a record of its own. So a kill during a checkpoint loses
// no finished call. Commit returns the move's record, which has no events if there was no move. The ledger must be open for moves.
func (l *Ledger) Commit(ctx context.Context, decide func(*Move) error) (machine.Record, error) {
	lock, err := l.Folder.LockMove(ctx)
	if err != nil {
		return machine.Record{}, fmt.Errorf("the run cannot be locked: %w", err)
	}
	release := sync.OnceFunc(lock.Release)
	defer release()
	l.overtaken = false
	if err := l.Sync(); err != nil {
		return machine.Record{}, err
	}
	move, err := l.move(ctx, decide)
	if err != nil {
		return machine.Record{}, err
	}
	release()
	record := machine.Record{Seq: l.State.Seq, At: move.At, Events: move.events}
	if err := l.checkpointAfterMove(ctx, move.needsCheckpoint); err != nil && l.drives && ctx.Err() == nil {
		// The move stands, and its checkpoint stays due. A driver must not launch a call without it.
		l.interrupted = true
		return record, fmt.Errorf("a checkpoint could not be recorded: %w", err)
	}
	return record, nil
}

// Begin records the first move of a run on a loop that was given to UseLoop. The ledger must be open for moves.
func (l *Ledger) Begin(ctx context.Context, decide func(*Move) error) error {
	lock, err := l.Folder.LockMove(ctx)
	if err != nil {
		return err
	}
	defer lock.Release()
	_, err = l.record(l.machine(ctx, l.loop), func(m *Move) error {
		if err := decide(m); err != nil {
			return err
		}
		return l.checkpointAtStart(ctx, m)
	})
	return err
}

// move makes and records a move. The caller holds the move lock, and has read the journal.
func (l *Ledger) move(ctx context.Context, decide func(*Move) error) (*Move, error) {
	m, err := l.Machine(ctx)
	if err != nil {
		return nil, err
	}
	return l.record(m, decide)
}

func (l *Ledger) record(m machine.Machine, decide func(*Move) error) (*Move, error) {
	move := &Move{Machine: m, At: time.Now().UTC().Truncate(time.Millisecond)}
	err := decide(move)
	if err == nil {
		err = move.conclude()
	}
	if err == nil && !move.checkpointed {
		move.needsCheckpoint, err = l.noteDue(move)
	}
	record := machine.Record{Seq: l.State.Seq + 1, At: move.At, Events: move.events}
	if err == nil && len(move.events) > 0 {
		err = l.journal.Append(record)
		if err == nil {
			l.State.Seq, l.offset = record.Seq, l.journal.Offset()
			l.viewsStale = l.viewsStale || changesViews(l.State, record)
			l.notify(record)
		}
	}
	if err != nil {
		if len(move.events) > 0 {
			l.reset()
			err = errors.Join(err, l.Sync())
		}
		return nil, errors.Join(err, m.World.(*world).undo())
	}
	l.writeViews()
	return move, nil
}

// ReadOnlyMachine returns a machine for asking about a state. Its moves are never recorded.
func ReadOnlyMachine(ctx context.Context, folder store.Folder, runPath string, compiled *loop.Loop, s *machine.State) machine.Machine {
	return (&Ledger{Folder: folder, RunPath: runPath, State: s}).machine(ctx, compiled)
}
