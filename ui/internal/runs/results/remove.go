package results

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

func whyNoRemoval(run engine.Listing) string {
	if run.Err == nil && run.Snapshot.End == nil {
		return "it has not finished; abort it first"
	}
	return ""
}

// offerRemoval asks whether to remove a run. For a child, it asks about the whole tree.
func (c *Controller) offerRemoval(run engine.Listing) {
	run = c.rootOf(run)
	c.prepare("Looking for work that has not landed", "The run cannot be removed", func(ctx context.Context) (func(), error) {
		preview, err := engine.Remove(ctx, run.Dir, engine.RemoveOptions{DryRun: true})
		if len(preview.Kept) > 0 {
			return func() { c.warnOfLoss(run, preview) }, nil
		}
		return func() { c.confirmRemoval(run, preview) }, err
	})
}

// rootOf returns the run at the top of a run's tree, or the run itself if that one is gone.
func (c *Controller) rootOf(run engine.Listing) engine.Listing {
	if run.Err != nil {
		return run
	}
	all, _ := c.tracker.Listings() // The Runs tab shows the error.
	for _, l := range all {
		if run.Snapshot.Parent != nil && filepath.Base(l.Dir) == run.Snapshot.Root() {
			return l
		}
	}
	return run
}

func keepChoice(name string) dialog.Choice { return dialog.Choice{Name: name, Do: func() {}} }

func removalText(run engine.Listing, preview engine.Removal) string {
	text := preview.ID + " cannot be read. Its folder is removed, with all that is in it."
	if run.Err == nil {
		parts := "output, documents and checkpoints"
		if run.Snapshot.Worktree != nil {
			parts = "output, documents, checkpoints, worktree and branch"
		}
		text = "The run " + preview.ID + " of " + run.Snapshot.LoopName + " is removed, with its " + parts + "."
	}
	if preview.Children > 0 {
		text += "\n\nIts children are removed too: " + widget.Count(preview.Children, "run") + "."
	}
	if run.Err == nil && !run.Snapshot.Finished() {
		text += "\n\nThe run has only stopped, and could still be resumed."
	}
	return text
}

func (c *Controller) confirmRemoval(run engine.Listing, preview engine.Removal) {
	c.window.OpenDialog(dialog.Confirm("Remove the run?", removalText(run, preview), keepChoice("Keep it"),
		dialog.Choice{Name: "Remove it", Do: func() { c.remove(run.Dir, engine.RemoveOptions{}) }}))
}

// warnOfLoss is the only way to a forced removal. It takes two dialogs, and in each the user must leave the first choice.
func (c *Controller) warnOfLoss(run engine.Listing, preview engine.Removal) {
	losses := bullets(preview.Kept)
	choices := []dialog.Choice{keepChoice("Keep the run")}
	if whyNoDiff(run) == "" {
		choices = append(choices, dialog.Choice{Name: "Show its diff", Do: func() { c.showDiff(run) }})
	}
	if whyNoLanding(run) == "" {
		choices = append(choices, dialog.Choice{Name: "Land its work…", Do: func() { c.offerLanding(run) }})
	}
	choices = append(choices, dialog.Choice{Name: "Remove it anyway…", Detail: "asks once more", Do: func() {
		c.window.OpenDialog(dialog.Confirm("Throw this work away?", removalText(run, preview)+" This cannot be undone.\n\n"+losses, keepChoice("Keep the run"),
			dialog.Choice{Name: "Remove the run and lose its work", Do: func() { c.remove(run.Dir, engine.RemoveOptions{Force: true}) }}))
	}})
	c.window.OpenDialog(dialog.Confirm("Removing the run would lose work", losses, choices...))
}

func (c *Controller) remove(dir string, opts engine.RemoveOptions) {
	c.release(dir)
	c.pump.Go(func(ctx context.Context) {
		removal, err := engine.Remove(ctx, dir, opts)
		if err != nil {
			c.tracker.Report(ctx, err)
			return
		}
		c.pump.Post(func() { c.window.Say(themes.OK, display.Join("\n", "The run is removed.", bullets(removal.Left))) })
	})
}

// release lets go of a run that is about to be removed.
func (c *Controller) release(dir string) {
	delete(c.landings, dir)
	c.tracker.CloseTree(dir)
}

func bullets(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return "• " + strings.Join(lines, "\n• ")
}
