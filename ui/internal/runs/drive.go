package runs

import (
	"context"
	"errors"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
)

// Drive takes the run on, unless it has a driver. A child is driven with its whole tree.
func (t *Tracker) Drive(r *Run) {
	if r.Snap.Parent != nil {
		t.WithRoot(r.Handle, r.Snap, func(root *engine.Run, snap engine.Snapshot) { t.Drive(t.Open(root, snap)) })
		return
	}
	if r.DrivenHere() {
		return
	}
	driving, stop := context.WithCancel(context.Background())
	leaving, leave := context.WithCancel(context.Background())
	r.stop, r.handOn = stop, leave
	if t.handingOn {
		leave()
	}
	t.pump.Go(func(ide context.Context) {
		defer stop()
		defer context.AfterFunc(ide, stop)()
		var failure error
		snap, err := r.Handle.Drive(driving, engine.DriveOptions{Wait: true, Live: true, Leave: leaving.Done()})
		if err == nil && snap.Phase() != engine.Ended && leaving.Err() != nil && driving.Err() == nil {
			failure = t.Detach(r.Handle.Dir())
		} else if err != nil && (!errors.Is(err, engine.ErrDriven) || snap.State != nil && snap.Interrupted()) {
			t.Report(driving, err)
		}
		t.pump.Post(func() { t.driverLeft(r, failure) })
	})
}

func (t *Tracker) driverLeft(r *Run, failure error) {
	r.stop = nil
	if r.resumeAfterStop {
		t.Resume(r)
	}
	t.closeIfDone(r)
	t.handingOn = t.handingOn && failure == nil && len(t.Driven()) > 0
	for _, f := range t.listeners.driverLeft {
		f(failure)
	}
}

// Resume takes an interrupted run on, once a driver of this IDE that is still stopping has left.
func (t *Tracker) Resume(r *Run) {
	if r.Snap.Parent != nil {
		t.resumeChild(r)
		return
	}
	r.resumeAfterStop = r.DrivenHere()
	t.Drive(r)
}

// Interrupt stops a run so that it can be resumed, whoever drives it.
func (t *Tracker) Interrupt(handle *engine.Run) {
	t.Record(handle.Interrupt, func() {
		// A driver that this IDE started after a move, and that does not have the run yet, must not resume it.
		if r := t.Find(handle.Dir()); r != nil && r.DrivenHere() && !r.resumeAfterStop {
			r.stop()
		}
	})
}

// Driven returns the runs that this IDE drives.
func (t *Tracker) Driven() []*Run {
	return slices.DeleteFunc(slices.Clone(t.open), func(r *Run) bool { return !r.DrivenHere() })
}

// HandOnAll has every driver of this IDE finish the nodes under way and hand its run to the background.
func (t *Tracker) HandOnAll() {
	for _, r := range t.Driven() {
		t.handingOn = true
		r.handOn()
	}
}
