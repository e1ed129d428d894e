package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// Next takes the run to its next external dispatch, or to where it rests, and
// runs the nodes on the way. If another process drives the run, the nodes are left to it.
func (r *Run) Next(ctx context.Context, opts DriveOptions) (Snapshot, error) {
	l, err := r.ledger()
	if err != nil {
		return Snapshot{}, err
	}
	if err := l.CheckModules(); err != nil {
		return Snapshot{}, err
	}
	s, err := r.Snapshot()
	if err == nil && s.Phase() == Ready {
		s, err = r.tryCommit(ctx, r.advance)
	} else if err == nil && s.Phase() == External {
		s, err = r.snapshotBetweenMoves(ctx)
	}
	// A run that a cap or a failure has ended stays so until a person resumes it.
	if err != nil || !s.Interrupted() || s.Phase() == Ended && s.End.Status != StatusAborted {
		return s, err
	}
	opts.Wait = false
	s, err = r.Drive(ctx, opts)
	if errors.Is(err, ErrDriven) {
		err = nil
	}
	return s, err
}

// snapshotBetweenMoves reads the run while no move is under way, so that it does not show a dispatch whose result is being judged.
// It waits for a short move, and is refused during a long one.
func (r *Run) snapshotBetweenMoves(ctx context.Context) (Snapshot, error) {
	const patience = 500 * time.Millisecond
	waiting, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	lock, err := r.folder.LockMove(waiting)
	switch {
	case ctx.Err() != nil && err != nil:
		return Snapshot{}, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return Snapshot{}, machine.Refuse(busy)
	case err == nil: // A folder that cannot be locked can still be read.
		defer lock.Release()
	}
	return r.Snapshot()
}

// Result closes the open external dispatch by its document, and opens whatever
// follows; Next runs it. An id that is not zero must be that of the open dispatch.
// It returns the visit that it closed.
func (r *Run) Result(ctx context.Context, id int) (*Visit, Snapshot, error) {
	var index int
	s, err := r.tryCommit(ctx, func(m *ledger.Move) error {
		v := m.State.Dispatch()
		switch {
		case v == nil || m.State.End != nil:
			return machine.Refuse("no dispatch is open; next tells what the run needs")
		case id != 0 && id != v.Dispatch:
			return machine.Refuse(fmt.Sprintf("dispatch %d is not open; the open one is %d", id, v.Dispatch))
		case !v.External:
			return machine.Refuse(fmt.Sprintf("dispatch %d belongs to %s, which the engine launches and judges itself", v.Dispatch, v.Agent))
		}
		index = v.Index
		if err := m.CheckModules(); err != nil {
			return err
		}
		if err := m.Emit(m.Close(index, nil)); err != nil {
			return err
		}
		if err := m.RecordWorkspaceAfter(v); err != nil {
			return err
		}
		return r.advance(m)
	})
	if err != nil {
		return nil, s, err
	}
	return s.Visit(index), s, nil
}

// advance makes the moves that need no process.
func (r *Run) advance(m *ledger.Move) error {
	if err := m.CheckWorkspace(); err != nil {
		return err
	}
	for m.State.Phase() == Ready {
		if err := m.Emit(m.Advance(r.path)); err != nil {
			return err
		}
	}
	return nil
}
