package runs

import (
	"context"
	"os"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

const runsTab action.Scope = "Runs"

// RunsTab is the tab with every run of the folder.
func (s *Side) RunsTab() *workbench.Tab {
	return &workbench.Tab{Name: runsTab, Pane: workbench.Bottom, View: s.board, Badge: s.board.badge, Status: s.board.status}
}

// BoardActions are the rows of the table for the Runs tab.
func (s *Side) BoardActions() action.Table {
	row := func(name, key, hint string, do func(*engine.Run, engine.Snapshot), otherwise string, ranks ...rank) action.Action {
		return action.Action{
			Name: name, Keys: []string{key}, Scope: runsTab, Hint: hint, Off: s.unless(otherwise, ranks...),
			Do: func() {
				s.board.chosen = true
				s.reach(s.board.selected().Dir, do)
			},
		}
	}
	return action.Table{
		{Name: "Open the selected run", Keys: []string{"Enter"}, Scope: runsTab, Hint: "Open", Off: s.unless(""), Do: s.enterSelected},
		row("Resume the selected run", "r", "Resume", func(handle *engine.Run, snap engine.Snapshot) {
			s.resume(s.track(handle, snap))
		}, "it is not interrupted", interrupted),
		row("Pause the selected run", "p", "Pause", func(handle *engine.Run, snap engine.Snapshot) {
			s.steer(handle.Pause, func() { s.shell.Say(themes.OK, "The run of "+snap.LoopName+" pauses before its next visit.") })
		}, "it is not running", works),
		row("Stop the selected run (resumable)", "s", "Stop", s.interrupt, "it is not under way", waits, works),
		row("Abort the selected run", "a", "Abort", s.abort, "it has ended", waits, interrupted, works),
		row("Delete the selected run", "d", "Delete", s.delete, "it has not finished; abort it first", finished),
	}
}

// unless turns an action off if no run is selected, or one that has none of the ranks, if any are given.
func (s *Side) unless(why string, ranks ...rank) func() string {
	return func() string {
		switch {
		case len(s.board.rows) == 0:
			return "the folder has no run"
		case len(ranks) == 0 || slices.Contains(ranks, rankOf(s.board.selected())):
			return ""
		case s.board.selected().Err != nil:
			return "it cannot be read"
		}
		return why
	}
}

func (s *Side) enterSelected() {
	if l := s.board.selected(); l.Err != nil {
		s.shell.Open(dialog.Message("The run cannot be read", l.Err.Error()))
	} else {
		s.enter(l.Dir)
	}
}

func (s *Side) abort(handle *engine.Run, snap engine.Snapshot) {
	s.shell.Open(dialog.Confirm("Abort the run?", "The run "+snap.ID+" of "+snap.LoopName+" ends for good, with what it is running. It cannot be resumed.",
		dialog.Choice{Name: "Leave it", Do: func() {}},
		dialog.Choice{Name: "Abort it", Do: func() { s.steer(handle.Abort, func() {}) }}))
}

func (s *Side) delete(handle *engine.Run, snap engine.Snapshot) {
	question := "The folder of the run " + snap.ID + " of " + snap.LoopName + " is removed, with its output, documents and checkpoints."
	tree := snap.Worktree
	if tree != nil {
		question += "\n\nThe branch " + tree.Branch + " is kept. So is its worktree, if that holds uncommitted work."
	}
	s.shell.Open(dialog.Confirm("Delete the run?", question,
		dialog.Choice{Name: "Keep it", Do: func() {}},
		dialog.Choice{Name: "Delete it", Do: func() {
			if r := s.opened(handle.Dir()); r != nil {
				s.forget(r)
			}
			var kept string
			s.steer(func(ctx context.Context) (engine.Snapshot, error) {
				err := handle.Delete(ctx)
				kept = s.remains(tree)
				return snap, err
			}, func() {
				s.tally()
				s.shell.Say(themes.OK, kept)
			})
		}}))
}

// remains says what is left of a deleted run's worktree, if it had one.
func (s *Side) remains(tree *engine.Worktree) string {
	if tree == nil {
		return ""
	}
	if _, err := os.Stat(tree.Dir); err == nil {
		return "The run is deleted. Its work is kept in " + s.whereabouts(tree) + "."
	}
	return "The run and its worktree are deleted. The branch " + tree.Branch + " is kept."
}
