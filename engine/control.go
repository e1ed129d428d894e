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

// Wake cuts the waits of the run and of its children short, and lifts the supervisor's pause.
func (r *Run) Wake(ctx context.Context) (Snapshot, error) {
	s, err := r.Snapshot()
	if err != nil {
		return s, err
	}
	woke, err := r.forEachChild(s.State, func(child *Run) (Snapshot, error) { return child.Wake(ctx) })
	if err != nil || woke && len(s.Waits()) == 0 {
		return s, err
	}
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
	if err != nil || s.Phase() != Finishing || r.folder.Driven() {
		s, err = r.stop(ctx, machine.EndAborted, "aborted by a person")
	}
	if err == nil && !r.folder.Driven() && len(machine.Unfinished(s.State)) > 0 { // A driver does this itself, once it has stopped them.
		record, abortErr := drive.AbortChildren(ctx, s.State, r.childRuns(DriveOptions{}))
		s, err = r.commit(ctx, record)
		err = cmp.Or(abortErr, err)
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
		sweepErr = r.settle(ctx, m)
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

// settle ends the calls that a killed driver has left behind in the run and its children, and then records what they spent.
func (r *Run) settle(ctx context.Context, m *ledger.Move) error {
	if r.folder.Driven() {
		return nil
	}
	return errors.Join(drive.Sweep(m.State), m.Add(call.Recover(r.folder, m.Loop, m.State)...), drive.SettleChildren(ctx, m, r.childRuns(DriveOptions{})))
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
// Its children go with it. A child alone is deleted only once its parent has ended for good.
func (r *Run) Delete(ctx context.Context) error {
	if s, err := r.Snapshot(); err == nil {
		if err := r.checkParentIsOver(s.State); err != nil {
			return err
		}
	}
	return r.delete(ctx)
}

func (r *Run) checkParentIsOver(s *State) error {
	if parent := r.parentState(s); parent != nil && !(Snapshot{State: parent}).Finished() {
		return machine.Refuse("the run is a child of " + parent.ID + ", which is not over; delete that run")
	}
	return nil
}

// checkEnded refuses the removal of a run that has neither ended nor stopped.
func checkEnded(s *State) error {
	if s.End == nil {
		return machine.Refuse("the run has not ended; abort it first")
	} else if node := machine.OwedFinally(s); node != "" {
		return machine.Refuse("the run's finally node " + node + " has yet to run; resume the run first")
	}
	return nil
}

func (r *Run) delete(ctx context.Context) error {
	lock, err := r.folder.LockDrive()
	if errors.Is(err, store.ErrHeld) {
		return machine.Refuse("a process drives this run; abort it first")
	} else if err != nil {
		return err
	}
	defer lock.Release()
	_, err = r.waitUserMove(ctx, func(m *ledger.Move) error {
		if err := checkEnded(m.State); err != nil {
			return err
		}
		if err := r.deleteChildren(ctx, m.State); err != nil {
			return err
		}
		if err := r.removeFromGit(ctx, m.State); err != nil {
			return err
		}
		return os.RemoveAll(r.Dir())
	})
	return err
}
