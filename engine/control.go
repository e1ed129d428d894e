package engine

import (
	"context"
	"errors"
	"os"

	"github.com/loopdesk/loopdesk/engine/internal/drive"
	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// Wake cuts the run's waits short, and lifts the supervisor's pause.
func (r *Run) Wake(ctx context.Context) (Snapshot, error) {
	return r.commit(ctx, func(m *ledger.Move) error { return m.Emit(m.Wake()) })
}

// Interrupt stops the run as Ctrl-C would, whoever drives it. It can be resumed.
func (r *Run) Interrupt(ctx context.Context) (Snapshot, error) {
	return r.stop(ctx, machine.EndInterrupted, "interrupted")
}

// Abort ends the run for good. Its driver ends what is running, and leaves.
func (r *Run) Abort(ctx context.Context) (Snapshot, error) {
	return r.stop(ctx, machine.EndAborted, "aborted by a person")
}

func (r *Run) stop(ctx context.Context, how machine.Ending, reason string) (Snapshot, error) {
	s, err := r.commit(ctx, func(m *ledger.Move) error {
		events := m.Stop(how, reason)
		if events == nil && m.State.End.Resumable {
			return machine.Refuse("the run has stopped already")
		} else if events == nil {
			return machine.Refuse("the run has ended already (" + string(m.State.End.Status) + ")")
		}
		return m.Add(events...)
	})
	if err == nil && !s.Driven {
		err = drive.Sweep(s.State)
	}
	return s, err
}

// Delete removes a run that has ended or stopped, and its checkpoints. Its branch
// stays, and so does a worktree that holds anything that is not committed.
func (r *Run) Delete(ctx context.Context) error {
	lock, err := r.folder.LockDrive()
	if errors.Is(err, store.ErrHeld) {
		return machine.Refuse("a process drives this run; abort it first")
	} else if err != nil {
		return err
	}
	defer lock.Release()
	_, err = r.waitUserMove(ctx, func(m *ledger.Move) error {
		if m.State.End == nil {
			return machine.Refuse("the run has not ended; abort it first")
		}
		if err := removeFromGit(ctx, m.State); err != nil {
			return err
		}
		return os.RemoveAll(r.Dir())
	})
	return err
}
