package review

import (
	"fmt"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

const (
	smallWidth       = 100 // It is the width of the dialog when there is only the summary.
	mostSummaryWidth = 120
	mostEditorRows   = 6
)

// Draw implements dialog.Content.
func (s *Screen) Draw(pen widget.Pen, window widget.Rect) {
	s.clickAreas, s.shown = nil, s.work != nil
	frame, whole := window, s.TakesWindow()
	if !whole {
		pen = pen.On(themes.Dialog)
		frame = s.smallFrame(window)
	}
	pen.Fill(frame)
	pen.Border(frame, themes.BorderFocused)
	pen.Screen.HideCursor()
	s.drawTitle(pen, frame)
	s.drawHints(pen, frame)

	body := frame.Inset(1, 1)
	panel := min(s.panelHeight(frame.W-4), body.H-1)
	body.H -= panel
	if whole {
		s.drawPages(pen, body)
	} else {
		s.summary.Draw(pen, body.Inset(2, 1))
	}
	if panel > 0 {
		s.drawPanel(pen, widget.Rect{X: frame.X, Y: body.Y + body.H, W: frame.W, H: panel})
	}
}

// TakesWindow reports whether there is more to read than the summary, now or against the usual baseline.
func (s *Screen) TakesWindow() bool {
	return len(s.pages) > 1 || s.work != nil && len(s.work.Changes.Files) > 0
}

func (s *Screen) smallFrame(window widget.Rect) widget.Rect {
	width := smallWidth
	if width > window.W-6 { // A narrower margin would show only fragments of the panes behind it.
		width = window.W
	}
	height := min(s.summary.Height(width-6)+s.panelHeight(width-4)+4, window.H)
	return widget.Rect{X: window.X + (window.W-width)/2, Y: window.Y + (window.H-height)/3, W: width, H: height}
}

func (s *Screen) drawTitle(pen widget.Pen, frame widget.Rect) {
	x, end := frame.X+2, frame.X+frame.W-2
	if s.work == nil {
		pen.Row(x, frame.Y, end-x, widget.Styled(themes.Title, " ◷ Reading the work at "+s.gate.Visit.Node+" "))
		return
	}
	title := s.Box.WithItem(widget.Styled(themes.Title, " ◆ Gate: "+s.gate.Visit.Node+" "), frame.W/2)
	if s.gate.Visit.Number > 1 {
		title = title.Add(themes.BorderFocused, "─").Add(themes.Text, fmt.Sprintf(" round %d ", s.gate.Visit.Number))
	}
	if files := s.changes[s.base().Tree].Files; len(files) > 0 {
		var added, removed int
		for _, f := range files {
			added, removed = added+f.Added, removed+f.Removed
		}
		title = title.Add(themes.BorderFocused, "─").Add(themes.Text, " "+widget.Count(len(files), "file"))
		title = append(title, lineCounts(added, removed)...).Add(themes.Text, " ")
	}
	x += pen.Row(x, frame.Y, end-x, title)
	if len(s.work.Baselines) > 0 {
		s.drawBaselines(pen, x+1, frame.Y, end)
	}
}

// drawBaselines names every baseline if they fit, and else only the one in use.
func (s *Screen) drawBaselines(pen widget.Pen, x, y, end int) {
	x += pen.Row(x, y, end-x, widget.Styled(themes.Dim, " since "))
	needed := 0
	for _, b := range s.work.Baselines {
		needed += len(b.Name) + 3
	}
	allFit := needed <= end-x
	for i, b := range s.work.Baselines {
		switch {
		case len(s.work.Baselines) == 1:
			pen.Row(x, y, end-x, widget.Styled(themes.Dim, b.Name+" "))
		case i == s.baseline:
			x += pen.Row(x, y, end-x, widget.Styled(themes.Accent, "["+b.Name+"] "))
		case allFit:
			x += s.clickAreas.Row(pen, x, y, end-x, widget.Styled(themes.Dim, " "+b.Name+"  "), func() { s.setBaseline(i) })
		}
	}
}

// drawHints draws the ways out at the right, and as many of the other keys as fit at the left.
func (s *Screen) drawHints(pen widget.Pen, frame widget.Rect) {
	x, y, end := frame.X+1, frame.Y+frame.H-1, frame.X+frame.W-1
	if s.mode != reading {
		s.clickAreas.Hints(pen, x+1, y, end-x-2, s.Actions().Hints())
		return
	}
	closing, width := s.closingActions().Hints(), 0
	for _, a := range closing {
		width += widget.Hint(a).Width()
	}
	right := max(end-width, x)
	s.clickAreas.Hints(pen, right, y, end-right, closing)
	help := widget.Hint(command("Help", "Keys", nil, "F1"))
	for _, a := range s.readingActions().Hints() {
		if row := widget.Hint(a); x+row.Width()+help.Width() <= right {
			x += s.clickAreas.Row(pen, x, y, row.Width(), row, a.Do)
		}
	}
	if s.TakesWindow() && x+help.Width() <= right {
		s.clickAreas.Row(pen, x, y, help.Width(), help, func() { s.host.OpenDialog(dialog.Help(s.Actions())) })
	}
}

// drawPages draws the side list and the page that it selects. A very narrow window has room only for the page.
func (s *Screen) drawPages(pen widget.Pen, area widget.Rect) {
	side := widget.Rect{X: area.X, Y: area.Y, H: area.H}
	if area.W >= 60 && !s.listHidden || s.listFocused {
		side.W = min(max(area.W/4, 18), 40)
		pen.VerticalLine(side.X+side.W, side.Y, side.H, themes.Border)
		area.X, area.W = area.X+side.W+1, area.W-side.W-1
	}
	if side.W == 0 {
		side.H = 0
	}
	s.list.Draw(pen, side, s.listFocused, s.entryRow)
	p := s.page()
	if p.view == nil {
		s.summary.Draw(pen, widget.Rect{X: area.X + 1, Y: area.Y, W: area.W - 2, H: area.H})
		return
	}
	position := widget.Styled(themes.Dim, fmt.Sprintf(" %d of %d ", s.current, len(s.pages)-1))
	width := area.W - 1 - position.Width()
	name := widget.Styled(themes.Title, keepEnd(p.path, width))
	if p.file != nil {
		name = fileRow(p.file, themes.Title, width)
	}
	header := pen.On(themes.Dialog)
	header.Fill(widget.Rect{X: area.X, Y: area.Y, W: area.W, H: 1})
	header.Row(area.X+1, area.Y, width, name)
	header.Row(area.X+1+width, area.Y, position.Width(), position)
	p.view.Draw(pen, widget.Rect{X: area.X, Y: area.Y + 1, W: area.W, H: area.H - 1}, !s.listFocused)
}
