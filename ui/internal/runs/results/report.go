package results

import (
	"context"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs/lastlook"
)

const writingReport, noReport = "Writing the report", "There is no report"

const day = 24 * time.Hour

func (c *Controller) showReport(run engine.Listing) {
	c.prepare(writingReport, noReport, func(ctx context.Context) (func(), error) {
		handle, snap, err := read(run.Dir)
		if err != nil {
			return nil, err
		}
		text := newDocument(handle.Report(ctx, snap).Markdown())
		return func() {
			p := c.openPage("Report on "+snap.ID, text)
			p.links = action.Table{p.link(diffKey, run), p.link(landKey, run)}
		}, nil
	})
}

// link returns the action of that key for a run. It closes the page first.
func (p *page) link(key string, run engine.Listing) action.Action {
	a, _ := p.controller.RunActions(action.Everywhere, "the run", func() (engine.Listing, string) { return run, "" }).Find(key, action.Everywhere)
	do := a.Do
	a.Do = func() {
		p.box.Close()
		do()
	}
	return a
}

func (c *Controller) showNews() {
	c.showReportSince(func() time.Time { return lastlook.Read(c.tracker.Folders.Runs) }, true)
}

// ShowNews shows the report of the runs since the user's last look, which was at that time.
func (c *Controller) ShowNews(lastLook time.Time) {
	c.showReportSince(func() time.Time { return lastLook }, true)
}

// showReportSince calls since in the background. With isLook, the report counts as the user's look once it is on show.
func (c *Controller) showReportSince(since func() time.Time, isLook bool) {
	runsDir, began := c.tracker.Folders.Runs, time.Now()
	c.prepare(writingReport, noReport, func(ctx context.Context) (func(), error) {
		report, err := engine.ReportSince(ctx, runsDir, since())
		if err != nil {
			return nil, err
		}
		text := newDocument(report.Markdown())
		return func() {
			p := c.openPage("Report", text)
			if len(report.Runs) > 0 {
				p.links = action.Table{command("Open one of these runs", "Open a run", func() { c.pickRun(p, report.Runs) }, "o")}
			}
			p.links = append(p.links, command("Report on another period", "Period", func() { c.pickPeriod(p) }, "t"))
			if isLook {
				c.recordLook(began)
			}
		}, nil
	})
}

func (c *Controller) recordLook(at time.Time) {
	c.pump.Go(func(context.Context) {
		if err := lastlook.Write(c.tracker.Folders.Runs, at); err != nil {
			c.pump.Post(func() { c.window.Say(themes.Warning, "This look will not be remembered: "+err.Error()) })
		}
	})
}

func (c *Controller) pickRun(p *page, reported []engine.RunSummary) {
	choices := make([]dialog.Choice, len(reported))
	for i, run := range reported {
		choices[i] = dialog.Choice{Name: run.ID, Detail: run.Condition.Mark + " " + run.Condition.Label, Do: func() {
			p.box.Close()
			c.host.OpenRun(run.Dir)
		}}
	}
	c.window.OpenDialog(dialog.Pick("Open a run", choices))
}

func (c *Controller) pickPeriod(p *page) {
	period := func(name string, since time.Time) dialog.Choice {
		return dialog.Choice{Name: name, Do: func() {
			p.box.Close()
			c.showReportSince(func() time.Time { return since }, false)
		}}
	}
	now := time.Now()
	c.window.OpenDialog(dialog.Confirm("Report on another period", "Which runs should the report cover?",
		period("The last 12 hours", now.Add(-day/2)), period("The last 24 hours", now.Add(-day)),
		period("The last 7 days", now.Add(-7*day)), period("All runs", time.Time{})))
}
