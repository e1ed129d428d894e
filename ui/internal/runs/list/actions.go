package list

import (
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// Actions act on the selected run, or on its whole tree if it is a child. Only an abort is of the child alone.
// A run that is to be aborted goes to offerAbort.
func (t *Table) Actions(offerAbort func(*engine.Run, engine.Snapshot)) action.Table {
	row := func(name, key, hint string, target func() *branch, do func(*engine.Run, engine.Snapshot), otherwise string, ranks ...rank) action.Action {
		return action.Action{
			Name: name, Keys: []string{key}, Scope: Scope, Hint: hint, Disabled: t.offUnless(target, otherwise, ranks...),
			Do: func() {
				t.chosen = true
				t.tracker.Load(target().Dir, do)
			},
		}
	}
	tree := func() *branch { return t.selected().root() }
	return action.Table{
		{Name: "Open the selected run", Keys: []string{"Enter"}, Scope: Scope, Hint: "Open", Disabled: t.offUnless(t.selected, ""), Do: t.openSelected},
		{Name: "Show the run's children", Keys: []string{"Right"}, Scope: Scope, Hint: "Children", Disabled: t.cannotUnfold, Do: t.unfold},
		{Name: "Fold the run's children", Keys: []string{"Left"}, Scope: Scope, Hint: "Fold", Disabled: t.cannotFold, Do: t.fold},
		row("Resume the selected run", "r", "Resume", t.selected, func(handle *engine.Run, snap engine.Snapshot) {
			t.tracker.Resume(t.tracker.Open(handle, snap))
		}, "it is not interrupted", stopped),
		row("Pause the selected run", "p", "Pause", tree, func(handle *engine.Run, snap engine.Snapshot) {
			t.tracker.Record(handle.Pause, func() { t.window.Say(themes.OK, "The run of "+snap.LoopName+" pauses before its next visit.") })
		}, "it is not running", works),
		row("Stop the selected run (resumable)", "s", "Stop", tree, func(handle *engine.Run, _ engine.Snapshot) { t.tracker.Interrupt(handle) }, "it is not under way", waits, works, resting),
		row("Abort the selected run", "a", "Abort", t.selected, offerAbort, "it has ended", waits, stopped, works, resting),
	}
}

// Selected returns the selected run, or else why there is none.
func (t *Table) Selected() (run engine.Listing, whyNone string) {
	if len(t.rows) == 0 {
		return run, noRuns
	}
	return t.selected().Listing, ""
}

const noRuns = "the folder has no run"

// offUnless turns an action off unless a run of one of those ranks is selected. With no ranks, any run will do.
func (t *Table) offUnless(target func() *branch, why string, ranks ...rank) func() string {
	return func() string {
		switch {
		case len(t.rows) == 0:
			return noRuns
		case len(ranks) == 0 || slices.Contains(ranks, rankOf(target().Listing)):
			return ""
		case target().Err != nil:
			return "it cannot be read"
		}
		return why
	}
}

func (t *Table) openSelected() {
	if l := t.selected(); l.Err != nil {
		t.window.OpenDialog(dialog.Message("The run cannot be read", l.Err.Error()))
	} else {
		t.openRun(l.Dir)
	}
}
