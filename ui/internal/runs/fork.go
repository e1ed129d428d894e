package runs

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

func (s *Side) cannotFork() string {
	switch v := s.visits; {
	case len(v.entries) == 0 || v.entries[v.list.At].visit == nil:
		return "no visit is selected"
	case s.starting:
		return "a run is starting"
	}
	return ""
}

// offerFork asks whether to start a new run from before the selected visit.
func (s *Side) offerFork() {
	r, v := s.current, s.visits.entries[s.visits.list.At].visit
	where := "It works in a new git worktree, with the files of the nearest checkpoint."
	if len(r.snap.Checkpoints) == 0 {
		where = "There is no checkpoint, so it works in the same folder, on the files as they are now."
	}
	question := fmt.Sprintf("A new run keeps the history from before visit %d, and goes on with the loop as it is now. %s This run stays as it is.", v.Index, where)
	s.shell.Open(dialog.Confirm("Fork before "+v.Node+"?", question,
		dialog.Choice{Name: "Save the loop and fork", Do: func() { s.editor.WithLoop(func(l *loop.Loop) { s.fork(r, l, v) }) }},
		dialog.Choice{Name: "Leave it", Do: func() {}}))
}

func (s *Side) fork(r *run, l *loop.Loop, before *engine.Visit) {
	s.shell.Say(themes.Active, "Forking before "+before.Node+"…")
	breakpoints, _ := s.breakpointsFor(l.Path, l)
	s.launch(func(ctx context.Context) (*engine.Run, error) {
		fork, err := r.handle.Fork(ctx, l, before, engine.ForkOptions{RunsDir: s.folders.Runs})
		if err == nil { // It has inherited the breakpoints of that time.
			_, err = fork.Break(ctx, breakpoints...)
		}
		return fork, err
	}, func(err error) {
		s.shell.Say(themes.OK, "")
		if err != nil {
			s.shell.Open(dialog.Message("The run cannot be forked", err.Error()))
		}
	})
}

// whereabouts says where a run with a worktree works.
func (s *Side) whereabouts(tree *engine.Worktree) string {
	dir := tree.Dir
	if near, err := filepath.Rel(s.folders.Work, dir); err == nil && filepath.IsLocal(near) {
		dir = near
	}
	return dir + ", on the branch " + tree.Branch
}
