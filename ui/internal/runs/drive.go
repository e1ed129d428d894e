package runs

import (
	"context"
	"errors"

	"github.com/loopdesk/loopdesk/engine"
)

// drive takes the run on, unless it has a driver.
func (s *Side) drive(r *run) {
	if r.stop != nil {
		return
	}
	driving, stop := context.WithCancel(context.Background())
	leaving, leave := context.WithCancel(context.Background())
	r.stop, r.leave = stop, leave
	if s.parting != nil {
		leave()
	}
	s.pump.Go(func(ide context.Context) {
		defer stop()
		defer context.AfterFunc(ide, stop)()
		var failure error
		snap, err := r.handle.Drive(driving, engine.DriveOptions{Wait: true, Leave: leaving.Done()})
		if err == nil && snap.End == nil && leaving.Err() != nil && driving.Err() == nil {
			failure = s.Detach(r.handle.Dir())
		} else if err != nil && (!errors.Is(err, engine.ErrDriven) || snap.State != nil && snap.Interrupted()) {
			s.report(driving, err)
		}
		s.pump.Post(func() {
			r.stop = nil
			if r.again {
				s.resume(r)
			}
			s.retire(r)
			s.parted(failure)
		})
	})
}

// resume takes an interrupted run on, once a driver of this IDE that is still stopping has left.
func (s *Side) resume(r *run) {
	r.again = r.stop != nil
	if !r.again {
		s.drive(r)
	}
}

// interrupt stops a run resumably, whoever drives it.
func (s *Side) interrupt(handle *engine.Run, _ engine.Snapshot) {
	s.steer(handle.Interrupt, func() {
		// A bid of this IDE for the drive, made after a move, must not resume the run.
		if r := s.opened(handle.Dir()); r != nil && r.stop != nil && !r.again {
			r.stop()
		}
	})
}
