// Package results is what a user does with runs afterwards: read their summary, report and diff, land their work,
// remove them, and look at a loop's statistics. All that asks git or reads the disk runs off the goroutine that draws.
package results

import (
	"context"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

// Host is what a Controller needs of the rest of the IDE.
type Host struct {
	Copy     func(text string)
	OpenRun  func(dir string)
	LoopPath func() string // It returns the path of the loop in the editor, as its runs have it.
}

// Controller opens the pages and dialogs. Its methods belong to the goroutine that draws.
type Controller struct {
	window  *workbench.Window
	pump    *screen.Pump
	tracker *runs.Tracker
	host    Host

	landings map[string]*landing // These are under way or were refused. The key is the run's folder.
	summary  summary
}

// New makes the controller.
func New(window *workbench.Window, pump *screen.Pump, tracker *runs.Tracker, host Host) *Controller {
	return &Controller{window: window, pump: pump, tracker: tracker, host: host, landings: map[string]*landing{}}
}

// Target returns the run that actions are for, or else why there is none.
type Target func() (run engine.Listing, whyNone string)

// Current is the Target for the run that the tabs show.
func (c *Controller) Current() (engine.Listing, string) {
	r := c.tracker.Current()
	if r == nil {
		return engine.Listing{}, c.tracker.WhyNoRun()
	}
	return engine.Listing{Dir: r.Handle.Dir(), Snapshot: r.Snap}, ""
}

// RunActions returns the actions on one run, which their names call noun. Every tab has the same keys for them.
func (c *Controller) RunActions(scope action.Scope, noun string, target Target) action.Table {
	row := func(name, key, hint string, whyNot func(engine.Listing) string, do func(engine.Listing)) action.Action {
		return action.Action{
			Name: name, Keys: []string{key}, Scope: scope, Hint: hint,
			Disabled: func() string {
				run, whyNone := target()
				if whyNone != "" {
					return whyNone
				}
				return whyNot(run)
			},
			Do: func() {
				run, _ := target()
				do(run)
			},
		}
	}
	return action.Table{
		row("Report on "+noun, reportKey, "Report", whyUnreadable, c.showReport),
		row("Show the whole diff of "+noun, diffKey, "Diff", whyNoDiff, c.showDiff),
		row("Land the work of "+noun, landKey, "Land", whyNoLanding, c.offerLanding),
		row("Remove "+noun, removeKey, "Remove", whyNoRemoval, c.offerRemoval),
	}
}

const reportKey, diffKey, landKey, removeKey = "R", "D", "L", "d"

// FolderActions returns the actions on all the runs of the folder. Those with a key have it in scope.
func (c *Controller) FolderActions(scope action.Scope) action.Table {
	return action.Table{
		{Name: "Report on the runs since you last looked", Keys: []string{"n"}, Scope: scope, Hint: "News", Do: c.showNews},
		{Name: "Prune old runs", Keys: []string{"P"}, Scope: scope, Hint: "Prune", Do: c.offerPrune},
		{Name: "Show the statistics of the loop", Do: c.showStats},
	}
}

func whyUnreadable(run engine.Listing) string {
	if run.Err != nil {
		return "it cannot be read"
	}
	return ""
}

// prepare calls work in the background, and then the function that it returns. Meanwhile a box says what is going on and takes
// the keys, so that nothing opens later under the user's hands. If the user closes that box, the result is dropped.
// An error is shown under the title failure.
func (c *Controller) prepare(doing, failure string, work func(context.Context) (show func(), err error)) {
	waiting := dialog.Message("One moment", "◷ "+doing+"…")
	c.window.OpenDialog(waiting)
	c.pump.Go(func(ctx context.Context) {
		show, err := work(ctx)
		c.pump.Post(func() {
			if !waiting.IsOpen() {
				return
			}
			waiting.Close()
			if err != nil {
				c.window.OpenDialog(dialog.Message(failure, err.Error()))
			} else {
				show()
			}
		})
	})
}

// read reads a run as it is now.
func read(dir string) (*engine.Run, engine.Snapshot, error) {
	handle, err := engine.Open(dir, "")
	if err != nil {
		return nil, engine.Snapshot{}, err
	}
	snap, err := handle.Snapshot()
	return handle, snap, err
}
