// Package drive executes a run's nodes. It is the only code that holds the drive lock.
package drive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/budget"
	"github.com/loopdesk/loopdesk/engine/internal/call"
	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/panics"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// Options say how to drive.
type Options struct {
	// Wait keeps the driver on a run that waits for a person, until someone moves it.
	Wait         bool
	NoSupervisor bool
	Live         bool                  // talks two-way to the agents for which the loop does not set live
	Agents       map[string]call.Agent // stand in for the loop's agents of those names
	Leave        <-chan struct{}       // once closed, nothing more is launched
	Children     Children
	Tree         *Tree // nil unless the run is a child
	// Emit sends the observers an event that is not in the journal.
	Emit func(s *machine.State, event, text string)
}

// clockInterval is the longest time between two readings of the wall clock during a wait.
const clockInterval = 5 * time.Second

type driver struct {
	Options
	ledger  *ledger.Ledger
	changed <-chan struct{}      // the journal has grown
	running map[int]*runningCall // by visit
	ended   chan callResult
	leaving bool

	children     map[int]*runningChild // by number
	childDrivers sync.WaitGroup
	childFailure error // stops the driver
	limits       *usageLimits
	obeyed       map[string]time.Time // the end of the limit that last held this run, by agent

	finishing bool // the driver has stopped its calls, and holds the lock to run the finally node

	meter    *budget.Meter
	starved  bool               // a call waits for money that other calls may leave
	cut      map[int]budget.Cut // the calls that a budget has ended since nothing last ran, by visit
	inbox    inbox
	asked    []question // the requests in the journal whose replies calls wait for
	siblings *proc.Siblings

	requestsLock *store.Lock // is held from the first request on
	release      func()      // gives up the locks and the watch
}

// Run drives until the run waits, or has ended and run its finally node. If ctx ends first, it stops the
// calls under way, leaves the run resumable and returns ctx's error. It returns
// store.ErrHeld if the run has a driver already.
func Run(ctx context.Context, l *ledger.Ledger, opts Options) error {
	if err := l.OpenForMoves(); err != nil {
		return err
	}
	defer l.Close()
	d := &driver{Options: opts, ledger: l, running: map[int]*runningCall{}, ended: make(chan callResult), cut: map[int]budget.Cut{}}
	d.children, d.obeyed = map[int]*runningChild{}, map[string]time.Time{}
	tree := cmp.Or(opts.Tree, newTree())
	d.meter, d.limits, d.siblings = tree.meter, tree.limits, tree.siblings
	d.inbox.added = make(chan struct{}, 1)
	if err := d.lockAndWatch(); err != nil {
		return err
	}
	defer func() { d.release() }()
	if err := d.takeOver(ctx); err != nil {
		return err
	}
	err := panics.Catch(func() error { return d.loop(ctx) })
	if err != nil && d.abandoned() {
		return errProjectGone // There is nowhere left to record that.
	}
	if err := d.stop(ctx, err); err != nil {
		return err
	}
	if !d.finishing {
		if errors.Is(err, ErrParentBudget) {
			return err
		}
		return nil
	}
	return d.runFinally(ctx)
}

// lockAndWatch takes the drive lock and watches the journal.
func (d *driver) lockAndWatch() error {
	lock, err := d.ledger.Folder.LockDrive()
	if err != nil {
		return err
	}
	watchCtx, stop := context.WithCancel(context.Background())
	d.changed = store.Watch(watchCtx, d.ledger.Folder.JournalPath())
	d.release = func() {
		stop()
		d.unlockRequests()
		lock.Release()
	}
	return nil
}

func (d *driver) commit(ctx context.Context, decide func(*ledger.Move) error) error {
	if d.ledger.Deleted() {
		if d.ledger.State.Phase().Waits() && d.abandoned() {
			return errProjectGone
		}
		if err := d.restoreFolder(ctx); err != nil {
			return fmt.Errorf("the run's folder was deleted and cannot be made again: %w", err)
		}
	}
	decided := false
	_, err := d.ledger.Commit(ctx, func(m *ledger.Move) error {
		decided = true
		// A panic must reach the ledger as an error, so that it drops the half-made move.
		return panics.Catch(func() error { return decide(m) })
	})
	if err != nil && !decided && d.ledger.Deleted() { // The folder went while the lock was being taken.
		return d.commit(ctx, decide)
	}
	return err
}

func (d *driver) loop(ctx context.Context) error {
	var ended *callResult
	for {
		if err := d.step(ctx, ended); err != nil {
			return err
		}
		d.passReplies()
		d.passMessages()
		if s := d.ledger.State; s.End != nil || s.Phase().Waits() && !d.Wait && len(d.children) == 0 {
			return nil
		}
		var err error
		select {
		case <-d.Leave:
			d.leaving = true
			if d.idle() {
				return nil
			}
		default:
			err = d.launch(ctx)
			if err != nil {
				return err
			}
		}
		ended, err = d.await(ctx)
		if err != nil {
			return err
		}
	}
}

// idle reports whether no call is under way and no child is being driven.
func (d *driver) idle() bool { return len(d.running) == 0 && len(d.children) == 0 }

// await returns when a call has ended, a call has something for the journal, someone else has moved the run,
// its folder is gone, or a wait or the views are due.
func (d *driver) await(ctx context.Context) (*callResult, error) {
	var due <-chan time.Time
	if at, stale := d.ledger.ViewsDue(); stale {
		due = time.After(time.Until(at))
	}
	waits, leave := d.ledger.State.Waits(), d.Leave
	if d.leaving {
		leave = nil
	}
	probe, missing := time.NewTicker(folderProbe), false
	defer probe.Stop()
	var look <-chan time.Time
	if d.starved || d.ledger.State.OpenSubloop() != nil {
		ticker := time.NewTicker(childProbe)
		defer ticker.Stop()
		look = ticker.C
	}
	for {
		// A timer stands still while a laptop sleeps, so the wall clock is read again now and then.
		var tick <-chan time.Time
		if len(waits) > 0 {
			left := time.Until(slices.MinFunc(waits, func(a, b machine.Wait) int { return a.Until.Compare(b.Until) }).Until)
			if left < -time.Millisecond {
				return nil, nil
			}
			tick = time.After(min(left+2*time.Millisecond, clockInterval))
		}
		select {
		case <-tick:
		case <-ctx.Done():
			return nil, ctx.Err()
		case r := <-d.ended:
			d.finish(&r)
			return &r, nil
		case <-d.inbox.added:
			return nil, nil
		case <-probe.C:
			// A folder that is missing twice in a row is no longer being deleted.
			missedBefore := missing
			missing = d.ledger.Deleted()
			if missing && missedBefore && d.idle() {
				return nil, d.leaveIfAbandoned()
			}
		case <-look:
			if d.starved || d.anyAnswered() {
				return nil, nil
			}
		case <-leave:
			return nil, nil
		case <-due:
			return nil, nil
		case <-d.changed:
			if d.ledger.Behind() {
				return nil, nil
			}
		}
	}
}

// stop ends the calls under way and records why the driver leaves, if the run does not say so itself.
func (d *driver) stop(ctx context.Context, cause error) error {
	for _, c := range d.running {
		c.cancel()
	}
	for _, c := range d.children {
		c.cancel()
	}
	d.childDrivers.Wait()
	var results []callResult
	for len(d.running) > 0 {
		r := <-d.ended
		d.finish(&r)
		results = append(results, r)
	}
	how, reason := machine.EndInterrupted, "interrupted"
	if cause != nil && ctx.Err() == nil && !errors.Is(cause, ErrParentBudget) {
		how, reason = machine.EndDriverError, cause.Error()
	}
	if err := d.abortChildren(context.WithoutCancel(ctx)); err != nil {
		return err
	}
	err := d.commit(context.WithoutCancel(ctx), func(m *ledger.Move) error {
		// The drive lock is released under the move lock, so that whoever makes the next move
		// knows that it must notify the observers itself. See Run.commit.
		// A driver that is to run the finally node keeps the lock.
		d.finishing = m.State.Phase() == machine.Finishing && ctx.Err() == nil
		if !d.finishing {
			defer d.release()
		}
		if err := d.inbox.record(m); err != nil {
			return err
		}
		for _, r := range results {
			r.keepConversation(m.State)
			if err := m.Add(r.spendEvents()...); err != nil {
				return err
			}
		}
		if cause == nil || m.State.Phase().Waits() {
			return nil
		}
		return errors.Join(m.Add(m.Stop(how, reason)...), m.RecordWorkspaceAtRest())
	})
	switch {
	case err != nil && cause != nil && ctx.Err() == nil:
		return fmt.Errorf("%w. The run can be resumed once that is mended", cause)
	case err == nil && d.ledger.State.End == nil:
		return cause
	}
	return errors.Join(err, ctx.Err())
}
