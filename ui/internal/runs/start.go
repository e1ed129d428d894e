package runs

import (
	"context"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// Recall opens the latest run of the loop file at path, if that run is not over.
func (s *Side) Recall(path string) {
	s.pump.Go(func(ctx context.Context) {
		handle, snap, err := unfinished(s.folders.Runs, path)
		if err != nil {
			s.report(ctx, err)
		} else if handle != nil {
			s.pump.Post(func() {
				if s.current == nil && !s.starting {
					s.Attach(handle, snap)
				}
			})
		}
	})
}

func unfinished(runsDir, path string) (handle *engine.Run, snap engine.Snapshot, err error) {
	listed, err := engine.List(runsDir)
	for _, l := range listed {
		if l.Err != nil || l.Snapshot.Source.Path != path {
			continue
		}
		if l.Snapshot.Phase() != engine.Ended || l.Snapshot.Interrupted() {
			if handle, err = engine.Open(l.Dir, runsDir); err == nil {
				snap, err = handle.Snapshot()
			}
		}
		break
	}
	return handle, snap, err
}

func (s *Side) runOrContinue() {
	switch r := s.current; {
	case r.paused():
		s.release(r, r.handle.Continue)
	case r != nil && r.asking.box != nil:
		s.Attend()
	case r != nil && r.snap.Interrupted():
		s.shell.Open(dialog.Confirm("Continue?", "The run of "+r.snap.LoopName+" stopped at "+r.snap.At+".",
			dialog.Choice{Name: "Resume it", Detail: "on the loop as it was at its start", Do: func() {
				s.shell.Show(runTab)
				s.drive(r)
			}},
			dialog.Choice{Name: "Start a new run", Detail: "on the loop as it is now", Do: s.startNew}))
	default:
		s.startNew()
	}
}

func (s *Side) start(l *loop.Loop, bindings map[string]string, options engine.StartOptions, done func(error)) {
	options.WorkDir, options.RunsDir = s.folders.Work, s.folders.Runs
	options.Break, _ = s.breakpointsFor(l.Path, l)
	s.starting = true
	s.pump.Go(func(ctx context.Context) {
		var snap engine.Snapshot
		var handle *engine.Run
		bound, err := bind(l, bindings, options.WorkDir)
		if err == nil {
			handle, err = engine.Start(ctx, bound, options)
		}
		if err == nil {
			snap, err = handle.Snapshot()
		}
		s.pump.Post(func() {
			s.starting = false
			if done(err); err == nil {
				s.Attach(handle, snap)
				s.shell.Show(runTab)
				s.drive(s.current)
			}
		})
	})
}
