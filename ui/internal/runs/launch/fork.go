package launch

import (
	"context"
	"fmt"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
)

func (s *Launcher) cannotFork() string {
	switch {
	case s.SelectedVisit() == nil:
		return "no visit is selected"
	case s.tracker.Starting():
		return "a run is starting"
	}
	return ""
}

// offerFork asks whether to start a new run from before the selected visit.
func (s *Launcher) offerFork() {
	r, v := s.tracker.Current(), s.SelectedVisit()
	where := "It works in a new git worktree, with the files of the nearest checkpoint."
	if len(r.Snap.Checkpoints) == 0 {
		where = "There is no checkpoint, so it works in the same folder, on the files as they are now."
	}
	question := fmt.Sprintf("A new run keeps the history from before visit %d, and goes on with the loop as it is now. %s This run stays as it is.", v.Index, where)
	s.window.OpenDialog(dialog.Confirm("Fork before "+v.Node+"?", question,
		dialog.Choice{Name: "Save the loop and fork", Do: func() { s.WithLoop(func(l *loop.Loop) { s.fork(r, l, v) }) }},
		dialog.Choice{Name: "Leave it", Do: func() {}}))
}

func (s *Launcher) fork(r *runs.Run, l *loop.Loop, before *engine.Visit) {
	s.window.Say(themes.Active, "Forking before "+before.Node+"…")
	breakpoints, _ := s.Breakpoints(l.Path, l)
	s.launch(func(ctx context.Context) (*engine.Run, error) {
		fork, err := r.Handle.Fork(ctx, l, before, engine.ForkOptions{RunsDir: s.tracker.Folders.Runs})
		if err == nil { // It has inherited the breakpoints of that time.
			_, err = fork.Break(ctx, breakpoints...)
		}
		return fork, err
	}, func(err error) {
		s.window.Say(themes.OK, "")
		if err != nil {
			s.window.OpenDialog(dialog.Message("The run cannot be forked", err.Error()))
		}
	})
}
