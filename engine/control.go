package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/call"
	"github.com/loopdesk/loopdesk/engine/internal/drive"
	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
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

// Abort ends the run for good. Its driver ends what is running, runs the finally node, and leaves.
// If there is no driver, Abort runs that node itself, also for a run that has ended and still owes it.
func (r *Run) Abort(ctx context.Context) (Snapshot, error) {
	s, err := r.Snapshot()
	if err != nil || s.Phase() != Finishing || s.Driven {
		s, err = r.stop(ctx, machine.EndAborted, "aborted by a person")
	}
	return r.runFinally(ctx, s, err)
}

func (r *Run) stop(ctx context.Context, how machine.Ending, reason string) (Snapshot, error) {
	waiting, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	// A suspended driver may hold the move lock, and would never give it up.
	giveUp := time.AfterFunc(suspendedWait, func() {
		if pid, suspended := r.suspendedDriver(); suspended {
			cancel(machine.Refuse(fmt.Sprintf("the run's driver is suspended in the middle of a move; continue it with fg or kill -CONT %d, and try again", pid)))
		}
	})
	defer giveUp.Stop()
	var sweepErr error
	s, err := r.commit(waiting, func(m *ledger.Move) error {
		giveUp.Stop()
		events := m.Stop(how, reason)
		if events == nil && m.State.End.Resumable {
			return machine.Refuse("the run has stopped already")
		} else if events == nil {
			return machine.Refuse("the run has ended already (" + string(m.State.End.Status) + ")")
		}
		if !r.folder.Driven() { // A killed driver may have left calls behind, which must end before their spend is read.
			sweepErr = drive.Sweep(m.State)
			events = append(call.Recover(r.folder, m.Loop, m.State), events...)
		}
		return m.Add(events...)
	})
	if err != nil {
		return s, cmp.Or(context.Cause(waiting), err)
	}
	if _, suspended := r.suspendedDriver(); suspended { // It records the calls' ends when it is continued.
		sweepErr = drive.Sweep(s.State)
	}
	return s, sweepErr
}

// suspendedWait is how long stopping a run waits for the move lock before it looks whether the driver is suspended.
const suspendedWait = 2 * time.Second

// suspendedDriver returns the process id of the run's driver, and whether a signal has stopped that process.
func (r *Run) suspendedDriver() (pid int, suspended bool) {
	data, readErr := os.ReadFile(r.folder.Path(".drive.lock"))
	pid, err := strconv.Atoi(strings.TrimSpace(string(data)))
	return pid, readErr == nil && err == nil && r.folder.Driven() && proc.Suspended(pid)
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
		} else if node := machine.OwedFinally(m.State); node != "" {
			return machine.Refuse("the run's finally node " + node + " has yet to run; resume the run first")
		}
		if err := removeFromGit(ctx, m.State); err != nil {
			return err
		}
		return os.RemoveAll(r.Dir())
	})
	return err
}
