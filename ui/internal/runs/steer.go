package runs

import (
	"context"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
)

// steer records a change to a run off the drawing goroutine, then calls done or shows the refusal.
func (s *Side) steer(record func(context.Context) (engine.Snapshot, error), done func()) {
	s.pump.Go(func(ctx context.Context) {
		if _, err := record(ctx); err != nil {
			s.report(ctx, err)
			return
		}
		s.pump.Post(done)
	})
}

func (s *Side) wake() {
	r := s.current
	s.steer(r.handle.Wake, func() { s.drive(r) })
}

func (s *Side) notSleeping() string {
	if s.current == nil || len(s.current.snap.Waits()) == 0 {
		return "the run waits for no deadline"
	}
	return ""
}

// adopt saves the loop in the editor and has the run go on with it.
func (s *Side) adopt(r *run) {
	s.editor.WithLoop(func(l *loop.Loop) {
		s.steer(func(ctx context.Context) (engine.Snapshot, error) { return r.handle.Adopt(ctx, l) }, func() {
			s.sendBreakpoints(r, l)
			s.shell.Say(themes.OK, "The run now goes by the edited loop.")
		})
	})
}
