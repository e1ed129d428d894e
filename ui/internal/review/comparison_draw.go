package review

import (
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Draw implements dialog.Content.
func (c *Comparison) Draw(pen widget.Pen, window widget.Rect) {
	c.clickAreas = nil
	pen.Fill(window)
	pen.Border(window, themes.BorderFocused)
	pen.Screen.HideCursor()
	title := widget.Styled(themes.Title, " ◆ Pick at "+c.node+": which of these is to be merged? ")
	pen.Row(window.X+2, window.Y, window.W-4, c.Box.WithItem(title, window.W/3))
	c.clickAreas.Hints(pen, window.X+2, window.Y+window.H-1, window.W-4, c.Actions().Hints())
	area := window.Inset(1, 1)
	take := func(rows int) widget.Rect {
		part := widget.Rect{X: area.X, Y: area.Y, W: area.W, H: max(min(rows, area.H), 0)}
		area.Y, area.H = area.Y+part.H, area.H-part.H
		return part
	}
	if rows := c.panelRows(area.W - 2); len(rows) > 0 {
		area.H -= len(rows) + 1
		pen.Row(window.X, area.Y+area.H, window.W, widget.Styled(themes.BorderFocused, "├"+strings.Repeat("─", area.W)+"┤"))
		pen.Paragraph(widget.Rect{X: area.X + 1, Y: area.Y + area.H + 1, W: area.W - 2, H: len(rows)}, rows)
	}
	head := offerColumns(area.W-1, themes.Dim, "Item", "Agent", widget.Styled(themes.Dim, "Changes"), widget.Styled(themes.Dim, "Checks"), "Time", "Cost")
	pen.Paragraph(take(1).Inset(1, 0), []widget.Row{head})
	c.list.Draw(pen, take(min(c.list.Len, max(area.H/3, 1))), true, c.offerRow)
	s := c.selected()
	pen.Paragraph(take(1).Inset(1, 0), []widget.Row{s.checksRow()})
	view := c.view()
	if view == nil {
		pen.Paragraph(area.Inset(1, 1), s.noFilesRows(area.W-2))
		return
	}
	position := widget.Styled(themes.Dim, fmt.Sprintf(" %d of %d ", s.file+1, len(s.files())))
	bar, width, header := take(1), area.W-1-position.Width(), pen.On(themes.Dialog)
	header.Fill(bar)
	header.Row(bar.X+1, bar.Y, width, fileRow(s.files()[s.file], themes.Title, width))
	header.Row(bar.X+1+width, bar.Y, position.Width(), position)
	view.Draw(pen, area, true)
}

// panelRows returns the question that waits for Enter, or else the message.
func (c *Comparison) panelRows(width int) []widget.Row {
	switch {
	case c.sent:
		return widget.Wrapped(themes.Dim, "◷ Checking…", width)
	case c.confirming && c.choice == 0:
		return widget.Wrapped(themes.Accent, "Merge none of them? Their branches are kept. Enter confirms.", width)
	case c.confirming:
		return widget.Wrapped(themes.Accent, "Merge "+c.selected().Item.String()+", and none of the others? Enter confirms.", width)
	case c.message.Text != "":
		rows := widget.Wrapped(c.message.Role, c.message.Text, width)
		return rows[:min(len(rows), mostMessageRows)]
	}
	return nil
}

func offerColumns(width int, role themes.Role, item, agent string, changes, checks widget.Row, took, cost string) widget.Row {
	const agentWidth, changesWidth, checksWidth, figuresWidth = 11, 21, 8, 17
	padded := func(row widget.Row, width int) widget.Row {
		return row.Add(role, strings.Repeat(" ", max(width-row.Width(), 1)))
	}
	itemWidth := min(max(width-agentWidth-changesWidth-checksWidth-figuresWidth, 8), 50)
	row := widget.Styled(role, widget.Pad(item, itemWidth-1)+" "+widget.Pad(agent, agentWidth-1)+" ")
	row = append(append(row, padded(changes, changesWidth)...), padded(checks, checksWidth)...)
	return row.Add(role, fmt.Sprintf("%6s %8s", took, cost))
}

func (c *Comparison) offerRow(index, width int) widget.Row {
	s := c.candidates[index]
	changes, checks, agents := widget.Styled(themes.Dim, "◷"), widget.Row{}, ""
	if s.offer != nil {
		var added, removed, passed int
		for _, f := range s.files() {
			added, removed = added+f.Added, removed+f.Removed
		}
		changes = append(widget.Styled(themes.Text, widget.Count(len(s.files()), "file")), lineCounts(added, removed)...)
		if s.offer.Changes.Err != nil {
			changes = widget.Styled(themes.Error, "unreadable")
		}
		for _, v := range s.offer.Checks {
			if checkPassed(v) {
				passed++
			}
		}
		if all := len(s.offer.Checks); passed < all {
			checks = widget.Styled(themes.Error, fmt.Sprintf("✗ %d/%d", passed, all))
		} else if all > 0 {
			checks = widget.Styled(themes.OK, fmt.Sprintf("✓ %d/%d", passed, all))
		}
		agents = strings.Join(s.offer.Agents, ",")
	}
	return offerColumns(width, themes.Text, s.Item.String(), agents, changes, checks, display.Duration(s.Busy()), display.ShortCost(s.Usage))
}

func checkPassed(v *engine.Visit) bool {
	return !v.Failed() && !v.TimedOut && (v.Exit == nil || *v.Exit == 0)
}

// checksRow names the checks of a candidate, those that failed first.
func (c *candidate) checksRow() widget.Row {
	switch {
	case c.offer == nil:
		return nil
	case c.offer.Err != nil:
		return widget.Styled(themes.Error, "✗ Its checks cannot be read: "+c.offer.Err.Error())
	case len(c.offer.Checks) == 0:
		return widget.Styled(themes.Dim, "It ran no check.")
	}
	failed, passed := widget.Styled(themes.Dim, "Checks: "), widget.Row{}
	for _, v := range c.offer.Checks {
		switch {
		case v.WasSkipped():
			passed = passed.Add(themes.Dim, "⊘ "+v.Node+"  ")
		case checkPassed(v):
			passed = passed.Add(themes.OK, "✓ ").Add(themes.Text, v.Node+"  ")
		default:
			failed = failed.Add(themes.Error, "✗ ").Add(themes.Text, v.Node+" ").Add(themes.Dim, display.Exit(v)+"  ")
		}
	}
	return append(failed, passed...)
}

func (c *candidate) noFilesRows(width int) []widget.Row {
	switch {
	case c.offer == nil:
		return widget.Wrapped(themes.Dim, "◷ Comparing…", width)
	case c.offer.Changes.Err != nil:
		return widget.Wrapped(themes.Error, "✗ "+c.offer.Changes.Err.Error(), width)
	}
	return widget.Wrapped(themes.Dim, "No file changed.", width)
}
