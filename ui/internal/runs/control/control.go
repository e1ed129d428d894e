// Package control has the actions that run, stop and abort the current run, and asks about running nodes when the IDE quits.
package control

import (
	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/runs/debug"
	"github.com/loopdesk/loopdesk/ui/internal/runs/dialogs"
	"github.com/loopdesk/loopdesk/ui/internal/runs/timeline"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

// Controller acts on the open runs. Its methods belong to the goroutine that draws.
type Controller struct {
	window   *workbench.Window
	tracker  *runs.Tracker
	dialogs  *dialogs.Presenter
	debugger *debug.Debugger
	startNew func()

	pendingQuit *pendingQuit
}

// New makes the controller, which starts a run by calling startNew.
func New(window *workbench.Window, tracker *runs.Tracker, presenter *dialogs.Presenter, debugger *debug.Debugger, startNew func()) *Controller {
	c := &Controller{window: window, tracker: tracker, dialogs: presenter, debugger: debugger, startNew: startNew}
	presenter.Resume, presenter.StartNew = c.resume, startNew
	tracker.OnDriverLeft(c.driverLeft)
	return c
}

// Actions act on the current run.
func (c *Controller) Actions() action.Table {
	t := c.tracker
	return action.Table{
		{Name: "Run or continue", Keys: []string{"F5"}, Hint: "Run", Disabled: c.cannotRun, Do: c.runOrContinue},
		{Name: "Stop the run (resumable)", Keys: []string{"Shift-F5"}, Hint: "Stop", Disabled: c.cannotStop, Do: c.stop},
		{Name: "Abort the run", Disabled: c.cannotAbort, Do: func() { c.OfferAbort(t.Current().Handle, t.Current().Snap) }},
		{Name: "Cut the wait short", Keys: []string{"Ctrl-W"}, Scope: timeline.Scope, Hint: "Retry now", Disabled: c.cannotWake, Do: c.wake},
		{Name: "Adopt the edited loop", Disabled: t.WhyNoRun, Do: func() { c.debugger.Adopt(t.Current()) }},
	}
}

func (c *Controller) runOrContinue() {
	switch r := c.tracker.Current(); {
	case r != nil && runs.PausedWithChildren(c.tracker.RootOf(r).Snap):
		c.window.ShowTab(timeline.Scope)
		c.tracker.ContinueTree(r)
	case r.Paused():
		c.window.ShowTab(timeline.Scope)
		c.debugger.Continue(r)
	case r != nil && r.Snap.Phase().Waits() && !r.Snap.Interrupted():
		c.dialogs.Present(r)
	case r != nil && r.Snap.Interrupted():
		c.dialogs.OfferResume(r)
	default:
		c.startNew()
	}
}

func (c *Controller) stop() {
	r := c.tracker.Current()
	c.tracker.WithRoot(r.Handle, r.Snap, func(root *engine.Run, _ engine.Snapshot) { c.tracker.Interrupt(root) })
}

func (c *Controller) resume(r *runs.Run) {
	c.window.ShowTab(timeline.Scope)
	c.tracker.Resume(r)
}

func (c *Controller) wake() {
	r := c.tracker.Current()
	c.tracker.Record(r.Handle.Wake, func() { c.tracker.Drive(r) })
}

// OfferAbort asks whether to end a run for good, and does so.
func (c *Controller) OfferAbort(handle *engine.Run, snap engine.Snapshot) {
	question := "The run " + snap.ID + " of " + snap.LoopName + " ends for good, with what it is running. It cannot be resumed."
	if snap.OpenSubloop() != nil {
		question += "\n\nIts children end with it."
	}
	if snap.Parent != nil {
		question += "\n\nIt is a child of " + snap.Parent.Run + ", which is not aborted."
	}
	c.window.OpenDialog(dialog.Confirm("Abort the run?", question,
		dialog.Choice{Name: "Leave it", Do: func() {}},
		dialog.Choice{Name: "Abort it", Do: func() { c.tracker.Record(handle.Abort, func() {}) }}))
}

func (c *Controller) cannotRun() string {
	if c.tracker.Starting() || c.tracker.Current().Working() {
		return "the run is under way"
	}
	return ""
}

func (c *Controller) cannotStop() string {
	if r := c.tracker.RootOf(c.tracker.Current()); r == nil || !r.Working() && (!r.DrivenHere() || r.Snap.End != nil) {
		return "no run is under way"
	}
	return ""
}

func (c *Controller) cannotAbort() string {
	if r := c.tracker.Current(); r != nil && r.Snap.Finished() {
		return "the run has ended"
	}
	return c.tracker.WhyNoRun()
}

func (c *Controller) cannotWake() string {
	if r := c.tracker.Current(); r == nil || len(r.Snap.Waits()) == 0 {
		return "the run waits for no deadline"
	}
	return ""
}
