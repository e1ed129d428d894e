package results

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// summaryFreshFor is how long a summary is drawn before it is read again. Work can be landed from a shell at any time.
const summaryFreshFor = 10 * time.Second

// summary is what has come of the current run. It is read only while it is looked at.
type summary struct {
	run     *runs.Run
	seq     int
	facts   *engine.RunSummary // It is nil until the run has been read.
	readAt  time.Time
	reading bool
}

func (s *summary) expire() { s.readAt = time.Time{} }

// DrawSummary draws the summary of a finished run and its next steps at the bottom of area, and returns the number of
// rows that they take. It is part of a tab and no dialog, so that the end of a run takes no key from the user.
func (c *Controller) DrawSummary(pen widget.Pen, area widget.Rect, clicks *widget.ClickAreas) int {
	const frameRows = 2 // the heading and the next steps
	r := c.tracker.Current()
	if r == nil || !r.Snap.Finished() || area.H < 4*frameRows {
		return 0
	}
	c.refreshSummary(r)
	rows := c.summaryRows(r)
	rows = rows[:min(len(rows), area.H/2-frameRows)]
	area = area.Inset(1, 0)
	y := area.Y + area.H - len(rows) - frameRows
	pen.Row(area.X, y, area.W, widget.Section("Summary", area.W))
	pen.Paragraph(widget.Rect{X: area.X, Y: y + 1, W: area.W, H: len(rows)}, rows)
	y += len(rows) + 1
	label := pen.Row(area.X, y, area.W, summaryRow("Next", themes.Text, "")) - 1
	clicks.Hints(pen, area.X+label, y, area.W-label, c.nextSteps())
	return len(rows) + frameRows
}

func (c *Controller) refreshSummary(r *runs.Run) {
	s := &c.summary
	if s.run != r {
		s.run, s.facts = r, nil
		s.expire()
	}
	if s.seq != r.Snap.Seq { // The last checkpoint and the finally node come after the end.
		s.seq = r.Snap.Seq
		s.expire()
	}
	if s.reading || time.Since(s.readAt) < summaryFreshFor {
		return
	}
	s.reading, s.readAt = true, time.Now()
	handle, snap := r.Handle, r.Snap
	c.pump.Go(func(ctx context.Context) {
		facts := handle.Summary(ctx, snap)
		c.pump.Post(func() {
			s.reading = false
			if s.run == r {
				s.facts = &facts
			}
			if !s.readAt.IsZero() { // Counting from the end keeps a slow repository from being read without a pause.
				s.readAt = time.Now()
			}
		})
	})
}

func summaryRow(label string, role themes.Role, text string) widget.Row {
	return widget.Styled(themes.Dim, widget.Pad(label, 9)).Add(role, text)
}

// summaryRows returns the rows in the order of their importance, since a low pane drops the last ones.
func (c *Controller) summaryRows(r *runs.Run) []widget.Row {
	label, facts := display.Label(r.Snap), c.summary.facts
	result := summaryRow("Result", label.Role, label.Text)
	if facts == nil {
		return []widget.Row{result}
	}
	var denied, warnings string
	if len(facts.Denied) > 0 {
		denied = "denials"
	}
	if len(facts.Warnings) > 0 {
		warnings = "warnings"
	}
	rows := []widget.Row{result.Add(themes.Text, " · "+display.Join(" · ", facts.TimeText(), facts.Usage().Cost(), facts.ItemsText()))}
	add := func(label string, role themes.Role, text string) {
		if text != "" {
			rows = append(rows, summaryRow(label, role, text))
		}
	}
	work := c.workText(r, *facts)
	add("Work", work.Role, work.Text)
	add("Changed", themes.Text, changedText(*facts))
	if noted := display.Join(" and ", denied, warnings); noted != "" {
		add("Noted", themes.Warning, "The report lists "+noted+".")
	}
	return rows
}

func (c *Controller) workText(r *runs.Run, facts engine.RunSummary) widget.Span {
	switch l := c.landings[r.Handle.Dir()]; {
	case l != nil && !l.refused:
		return widget.Span{Role: themes.Active, Text: "◷ landing…"}
	case l != nil && facts.Work.ToLand:
		return widget.Span{Role: themes.Error, Text: "✗ the landing was refused; " + landKey + " shows why"}
	case facts.Work.ToLand && facts.Work.Branch != "":
		return widget.Span{Role: themes.Waiting, Text: "not landed yet · " + facts.Work.Branch}
	case facts.Work.Landed:
		return widget.Span{Role: themes.OK, Text: facts.Work.Where}
	case facts.Work.ToLand:
		return widget.Span{Role: themes.Waiting, Text: facts.Work.Where}
	}
	return widget.Span{}
}

// changedText sums up a run's change and names its first files. It is empty if no file is known to have changed.
func changedText(facts engine.RunSummary) string {
	const most = 3
	var paths []string
	for _, f := range facts.Work.Files[:min(len(facts.Work.Files), most)] {
		paths = append(paths, f.Path)
	}
	if len(facts.Work.Files) > most {
		paths = append(paths, "…")
	}
	return display.Join(": ", facts.Work.FilesText(), strings.Join(paths, ", "))
}

// nextSteps returns the actions that are worth taking on the current run.
func (c *Controller) nextSteps() action.Table {
	facts := c.summary.facts
	return slices.DeleteFunc(c.RunActions(action.Everywhere, "the run", c.Current).Hints(), func(a action.Action) bool {
		switch a.Keys[0] {
		case diffKey:
			return facts == nil || len(facts.Work.Files) == 0
		case landKey:
			return facts == nil || !facts.Work.ToLand
		case removeKey:
			return facts == nil || facts.Work.ToLand
		}
		return false
	})
}
