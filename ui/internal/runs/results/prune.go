package results

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

func (c *Controller) offerPrune() {
	olderThan := func(name string, age time.Duration) dialog.Choice {
		return dialog.Choice{Name: name, Do: func() { c.previewPrune(time.Now().Add(-age)) }}
	}
	c.window.OpenDialog(dialog.Confirm("Prune old runs", "Which finished runs should go? You see the list before anything is removed.",
		olderThan("Older than 14 days", 14*day), olderThan("Older than 7 days", 7*day), olderThan("Older than a day", day), olderThan("All of them", 0)))
}

// pruning sorts the results of a prune, or of its preview.
type pruning struct {
	removed []string // These are ids.
	kept    int
	reasons []string // These say why runs are kept.
	left    []string // These say what remains of removed runs.
}

func sortRemovals(removals []engine.Removal) (p pruning) {
	for _, r := range removals {
		switch {
		case r.Err != nil:
			p.kept, p.reasons = p.kept+1, append(p.reasons, r.ID+": "+r.Err.Error())
		case len(r.Kept) > 0:
			p.kept, p.reasons = p.kept+1, append(p.reasons, r.Kept...)
		default:
			p.removed, p.left = append(p.removed, r.ID), append(p.left, r.Left...)
		}
	}
	return p
}

func (p pruning) keptText() string {
	if p.kept == 0 {
		return ""
	}
	return "Kept: " + widget.Count(p.kept, "run") + "\n" + bullets(p.reasons)
}

func (c *Controller) previewPrune(before time.Time) {
	c.prepare("Looking for work that has not landed", "The runs cannot be pruned", func(ctx context.Context) (func(), error) {
		removals, err := engine.Prune(ctx, c.tracker.Folders.Runs, before, engine.RemoveOptions{DryRun: true})
		return func() { c.confirmPrune(before, sortRemovals(removals)) }, err
	})
}

func (c *Controller) confirmPrune(before time.Time, preview pruning) {
	if len(preview.removed) == 0 {
		text := "No finished run is that old."
		if preview.kept > 0 {
			text = preview.keptText()
		}
		c.window.OpenDialog(dialog.Message("There is nothing to prune", text))
		return
	}
	count := widget.Count(len(preview.removed), "run")
	text := "To remove, with children, checkpoints, worktrees and branches:\n" + bullets(preview.removed)
	c.window.OpenDialog(dialog.Confirm("Prune "+count+"?", display.Join("\n\n", text, preview.keptText()), keepChoice("Keep them all"),
		dialog.Choice{Name: "Remove " + count, Do: func() { c.prune(before, preview) }}))
}

// prune never forces, so a run that has got new work since the preview is kept.
func (c *Controller) prune(before time.Time, preview pruning) {
	runsDir := c.tracker.Folders.Runs
	for _, id := range preview.removed {
		c.release(filepath.Join(runsDir, id))
	}
	c.window.Say(themes.Dim, "◷ Pruning…")
	c.pump.Go(func(ctx context.Context) {
		removals, err := engine.Prune(ctx, runsDir, before, engine.RemoveOptions{})
		if err != nil {
			c.tracker.Report(ctx, err)
			return
		}
		done := sortRemovals(removals)
		news := slices.DeleteFunc(done.reasons, func(reason string) bool { return slices.Contains(preview.reasons, reason) })
		text := "Removed " + widget.Count(len(done.removed), "run") + "."
		c.pump.Post(func() { c.window.Say(themes.OK, display.Join("\n", text, bullets(append(news, done.left...)))) })
	})
}
