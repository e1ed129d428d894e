package results

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/output"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// landing is a landing that is under way or was refused. Its dialog is kept, so that it can be opened again as it was.
type landing struct {
	dialog  *dialog.Land
	refused bool
}

const workIsInPlace = "it has no worktree, so its work is in your folder already"

func whyNoLanding(run engine.Listing) string {
	switch snap := run.Snapshot; {
	case run.Err != nil:
		return whyUnreadable(run)
	case snap.Worktree == nil && snap.Workspace == nil: // A run with a workspace may have made a branch of its own, which only git can tell.
		return workIsInPlace
	case !snap.Finished():
		return "it has not finished; let it end, or abort it"
	}
	return ""
}

func (c *Controller) offerLanding(run engine.Listing) {
	if l := c.landings[run.Dir]; l != nil {
		c.window.OpenDialog(l.dialog.Box)
		return
	}
	c.prepare("Looking at the work", "There is nothing to land", func(ctx context.Context) (func(), error) {
		handle, snap, err := read(run.Dir)
		if err != nil {
			return nil, err
		}
		text, err := describeWork(ctx, handle, snap)
		return func() {
			var d *dialog.Land
			d = dialog.NewLand(text, func(opts engine.LandOptions) func() { return c.land(handle, d, opts) })
			c.window.OpenDialog(d.Box)
		}, err
	})
}

// describeWork says what there is to land. Its error says why there is nothing.
func describeWork(ctx context.Context, handle *engine.Run, snap engine.Snapshot) (string, error) {
	work, err := handle.Work(ctx, snap)
	switch {
	case err != nil:
		return "", err
	case work.State == engine.WorkLanded:
		return "", fmt.Errorf("the work of %s is on %s already", snap.ID, cmp.Or(work.LandedOn, "its parent's branch"))
	case work.State == engine.WorkInPlace:
		return "", errors.New(workIsInPlace)
	case work.State == engine.WorkNone:
		return "", fmt.Errorf("%s has changed no file", snap.ID)
	}
	summary := handle.Summary(ctx, snap)
	text := fmt.Sprintf("%s %s: %s", summary.Condition.Mark, snap.ID, summary.Condition.Summary)
	return display.Join("\n", text, changedText(summary), work.Problem) +
		"\n\nOn a conflict, a failed check or edits of yours in the way, nothing changes.", nil
}

// land starts a landing in the background, and returns the function that stops it.
func (c *Controller) land(handle *engine.Run, d *dialog.Land, opts engine.LandOptions) (stop func()) {
	working, stop := context.WithCancel(context.Background())
	opts.Dir = c.tracker.Folders.Work
	l := &landing{dialog: d}
	c.landings[handle.Dir()] = l
	c.pump.Go(func(ide context.Context) {
		defer stop()
		defer context.AfterFunc(ide, stop)()
		landed, printed, err := landWithOutput(working, handle, opts)
		if errors.Is(err, context.Canceled) {
			err = errors.New("you stopped the landing")
		}
		c.pump.Post(func() {
			c.summary.expire()
			if err == nil {
				d.Close()
				delete(c.landings, handle.Dir())
				c.sayLanded(landed, opts)
				return
			}
			l.refused = true
			d.Refused(err, printed)
			if !d.IsOpen() {
				c.window.Say(themes.Error, err.Error()+"\n"+landKey+" on the run "+filepath.Base(handle.Dir())+" shows this again.")
			}
		})
	})
	return stop
}

// landWithOutput lands a run, and returns the end of what the check and the hooks printed. That goes to a file, since it may be of any size.
func landWithOutput(ctx context.Context, handle *engine.Run, opts engine.LandOptions) (landed engine.Landing, printed string, err error) {
	log, err := os.CreateTemp("", "loopdesk-land-*.log")
	if err != nil {
		return landed, "", err
	}
	defer func() { _ = errors.Join(log.Close(), os.Remove(log.Name())) }() // The landing does not depend on its log.
	opts.Output = log
	landed, err = handle.Land(ctx, opts)
	printed, _ = output.Tail(log.Name()) // A refusal gives its cause even without the output.
	return landed, printed, err
}

func (c *Controller) sayLanded(landed engine.Landing, opts engine.LandOptions) {
	text := fmt.Sprintf("Landed %s on %s.", widget.Count(landed.Commits, "commit"), landed.Branch)
	if opts.CommitOnly {
		text = "The work is committed on " + landed.Branch + ", ready to push."
	} else if landed.From == landed.To {
		text = landed.Branch + " has all of the work already."
	}
	role := themes.OK
	if len(landed.Warnings) > 0 {
		role = themes.Warning
	}
	c.window.Say(role, display.Join("\n", text, strings.Join(landed.Warnings, "\n")))
}
