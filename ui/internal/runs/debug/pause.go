package debug

import (
	"context"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
)

// Actions are the debugger's actions.
func (d *Debugger) Actions() action.Table {
	return action.Table{
		{Name: "Set or clear a breakpoint", Keys: []string{"F9"}, Hint: "Break", Do: d.toggleBreakpoint},
		{Name: "Step: run one node and pause", Keys: []string{"F10"}, Disabled: d.cannotStep, Do: d.stepOrStart},
		{Name: "Pause after this node", Disabled: d.cannotPause, Do: func() { d.tracker.PauseTree(d.tracker.Current()) }},
		{Name: "Call off the pause", Disabled: d.notPausing, Do: func() { d.tracker.Record(d.tracker.RootOf(d.tracker.Current()).Handle.Continue, func() {}) }},
		{Name: "Edit this visit's prompt or command", Disabled: d.nothingToEdit, Do: func() { d.EditVisit(d.tracker.Current()) }},
		{Name: "Open an agent's session in its own CLI", Disabled: d.whyNoSession, Do: func() { d.OpenSession(d.tracker.Current()) }},
	}
}

func (d *Debugger) cannotStep() string {
	if r := d.tracker.Current(); r != nil && r.Snap.Phase().Waits() && !r.Paused() {
		return "the run waits for you (F2)"
	}
	if d.tracker.Starting() || d.tracker.Current().Working() {
		return "the run is under way"
	}
	return ""
}

func (d *Debugger) cannotPause() string {
	switch r := d.tracker.Current(); {
	case r == nil || r.Snap.Finished():
		return "no run is under way"
	case r.Paused() || r.Snap.Pausing:
		return "the run pauses already"
	}
	return ""
}

func (d *Debugger) notPausing() string {
	if r := d.tracker.Current(); r == nil || r.Snap.Finished() || !r.Snap.Pausing {
		return "the run is not about to pause"
	}
	return ""
}

func (d *Debugger) stepOrStart() {
	switch r := d.tracker.Current(); {
	case r.Paused():
		d.Step(r)
	case r != nil && r.Snap.Interrupted():
		d.tracker.Record(r.Handle.Pause, func() { d.tracker.Drive(r) })
	default:
		d.StartPaused()
	}
}

// Continue lets a paused run go on.
func (d *Debugger) Continue(r *runs.Run) { d.liftPause(r, r.Handle.Continue) }

// Step lets a paused run make one visit.
func (d *Debugger) Step(r *runs.Run) { d.liftPause(r, r.Handle.Step) }

// liftPause lifts a pause, once the run has any edit that was made for the visit. If it cannot have it, the pause stays.
func (d *Debugger) liftPause(r *runs.Run, lift func(context.Context) (engine.Snapshot, error)) {
	draft := d.drafts[r]
	if draft == nil || draft.path != draftPath(r) {
		d.tracker.Record(lift, func() { d.tracker.Drive(r) })
		return
	}
	d.editor.WithSaved(draft.path, func() {
		d.tracker.Record(func(ctx context.Context) (engine.Snapshot, error) {
			if _, err := draft.submit(ctx); err != nil {
				return engine.Snapshot{}, err
			}
			return lift(ctx)
		}, func() {
			d.editor.CloseIfSaved(draft.path)
			d.tracker.Drive(r)
		})
	})
}

// launchedText returns "prompt" or "command" for the current node, or "" if it has no text to edit.
func launchedText(snap engine.Snapshot) string {
	n := snap.Loop.Node(snap.At)
	switch a := snap.Loop.Agents[n.Agent]; {
	case n.Kind == loop.Command:
		return "command"
	case n.Kind == loop.Prompt && (a == nil || !a.External):
		return "prompt"
	}
	return ""
}

// ReadNextVisit reads what a paused run will do next.
func ReadNextVisit(ctx context.Context, handle *engine.Run, snap engine.Snapshot) dialog.NextVisit {
	next := dialog.NextVisit{Noun: launchedText(snap), Edited: snap.NextEdited(), Sessions: len(sessions(snap)) > 0}
	n := snap.Loop.Node(snap.At)
	if item := snap.Item(n.List); item != nil {
		next.Item = item.String()
	}
	next.Branches, next.Kind = n.Branches, n.Kind
	if n.Test != nil {
		next.Text = n.Test.Text
	}
	if next.Noun != "" || n.Kind == loop.Commit || n.Kind == loop.Revert {
		next.Text, next.Err = handle.Preview(ctx, snap)
	}
	return next
}
