package runs

import (
	"context"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// Recall turns to the latest run of the loop file at path, if that run is not over. Runs of other loops go on.
func (s *Side) Recall(path string) {
	if s.current != nil && s.current.snap.Source.Path == path {
		s.refresh()
		return
	}
	s.turnTo(nil)
	s.recalled = path
	s.recall()
}

func (s *Side) recall() {
	path := s.recalled
	if !s.surveyed || path == "" {
		return
	}
	s.recalled = ""
	at := slices.IndexFunc(s.listed, func(l engine.Listing) bool { return l.Err == nil && l.Snapshot.Source.Path == path })
	if at < 0 || s.listed[at].Snapshot.Finished() {
		return
	}
	s.reach(s.listed[at].Dir, func(handle *engine.Run, snap engine.Snapshot) {
		if s.current == nil && !s.starting {
			s.Attach(handle, snap)
		}
	})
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
				s.resume(r)
			}},
			dialog.Choice{Name: "Start a new run", Detail: "on the loop as it is now", Do: s.startNew}))
	default:
		s.startNew()
	}
}

func (s *Side) start(l *loop.Loop, bindings map[string]string, options engine.StartOptions, done func(error)) {
	options.WorkDir, options.RunsDir = s.folders.Work, s.folders.Runs
	options.Break, _ = s.breakpointsFor(l.Path, l)
	s.launch(func(ctx context.Context) (*engine.Run, error) {
		bound, err := bind(l, bindings, options.WorkDir)
		if err != nil {
			return nil, err
		}
		return engine.Start(ctx, bound, options)
	}, done)
}

// launch makes a run off the drawing goroutine, tells done how that went, and drives the run.
// It turns to the run unless the user has gone back to typing.
func (s *Side) launch(create func(context.Context) (*engine.Run, error), done func(error)) {
	s.starting = true
	s.pump.Go(func(ctx context.Context) {
		var snap engine.Snapshot
		handle, err := create(ctx)
		if err == nil {
			snap, err = handle.Snapshot()
		}
		s.pump.Post(func() {
			s.starting = false
			done(err)
			if err != nil {
				return
			}
			s.Attach(handle, snap)
			if !s.shell.TypedSince(s.askedAt) {
				s.shell.Show(runTab)
			}
			s.drive(s.current)
			if snap.Worktree != nil {
				s.shell.Say(themes.OK, "The new run works in "+s.whereabouts(snap.Worktree)+".")
			}
		})
	})
}
