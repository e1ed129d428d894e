package start

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

const columnWidth, nameWidth = 72, 28

// view draws the start screen, which is a banner above a menu.
type view struct {
	dir        string
	close      func()
	lines      []line
	entries    []entry
	selection  widget.List // tracks the selected entry and handles keys; it is never drawn
	top        int
	clickAreas widget.ClickAreas
}

// line is one row of the menu: an entry, a heading or a blank.
type line struct {
	heading string
	entry   int // an index into view.entries, or -1
}

func (v *view) setSections(sections []section) {
	for _, s := range sections {
		if len(s.entries) == 0 {
			continue
		}
		v.lines = append(v.lines, line{entry: -1}, line{s.title, -1})
		for _, e := range s.entries {
			v.lines, v.entries = append(v.lines, line{entry: len(v.entries)}), append(v.entries, e)
		}
	}
	v.selection.Len = len(v.entries)
}

func (v *view) Title() widget.Row { return widget.Styled(themes.Dim, v.dir) }

func (v *view) Actions() action.Table {
	return action.Table{
		{Keys: []string{"↑↓", "Tab"}, Hint: "Move", Do: func() { v.selection.Select((v.selection.Selected + 1) % max(v.selection.Len, 1)) }},
		{Keys: []string{"Enter"}, Hint: "Choose", Do: func() { v.choose(v.selection.Selected) }},
		{Keys: []string{"Esc"}, Hint: "Editor", Do: v.close},
	}
}

func (v *view) choose(index int) {
	if index < len(v.entries) {
		v.selection.Select(index)
		v.entries[index].Do()
	}
}

func (v *view) Key(event *tcell.EventKey) { v.selection.Key(event) }

func (v *view) Mouse(mouseAction tview.MouseAction, x, y int) {
	switch mouseAction {
	case tview.MouseLeftDown:
		v.clickAreas.Click(x, y)
	case tview.MouseScrollUp:
		v.selection.Select(v.selection.Selected - 1)
	case tview.MouseScrollDown:
		v.selection.Select(v.selection.Selected + 1)
	default:
	}
}

// banner returns as much of the logo and tagline as fits in height rows.
func banner(height int) []widget.Row {
	rows := []widget.Row{
		widget.Styled(themes.Accent, "╷  ╭─╮╭─╮╭─╮").Add(themes.Title, "┌─╮╭─╴╭─╴╷ ╷"),
		widget.Styled(themes.Accent, "│  │ ││ │├─╯").Add(themes.Title, "│ │├─ ╰─╮├┬╯"),
		widget.Styled(themes.Accent, "╰─╴╰─╯╰─╯╵  ").Add(themes.Title, "└─╯╰─╴╶─╯╵╰╴"),
		widget.Styled(themes.Dim, "Write a loop of agents, run it, and step in when it needs you."),
	}
	if height < len(rows) {
		return rows[len(rows)-min(max(height, 0), 1):]
	}
	return rows
}

func (v *view) Draw(pen widget.Pen, area widget.Rect) {
	v.clickAreas = nil
	if v.lines == nil {
		return
	}
	width := min(columnWidth, area.W-2)
	head := banner(area.H - len(v.lines))
	x, y := area.X+(area.W-width)/2, area.Y+max(area.H-len(head)-len(v.lines), 0)*2/5
	for _, row := range head {
		pen.Row(x+max(width-row.Width(), 0)/2, y, width, row)
		y++
	}
	for i, l := range v.lines {
		if l.entry == v.selection.Selected {
			v.top = max(min(v.top, i-1, len(v.lines)-area.H), i-area.H+1, 0)
		}
	}
	for i, l := range v.lines[v.top:min(v.top+area.H, len(v.lines))] {
		if l.entry >= 0 {
			v.drawEntry(pen, x, y+i, width, l.entry)
		} else if l.heading != "" {
			pen.Row(x, y+i, width, widget.Section(l.heading, width))
		}
	}
}

func (v *view) drawEntry(pen widget.Pen, x, y, width, index int) {
	e, bar := v.entries[index], "  "
	if index == v.selection.Selected {
		pen, bar = pen.On(themes.Selection), "▌ "
	}
	row := append(widget.Styled(themes.Accent, bar), e.mark).Add(themes.Text, " ")
	if e.Detail == "" {
		row = row.Add(themes.Text, widget.Pad(e.Name, width-row.Width()))
	} else {
		row = row.Add(themes.Text, widget.Pad(e.Name, nameWidth-1)+" ")
		row = row.Add(themes.Dim, widget.Pad(e.Detail, max(width-row.Width(), 0)))
	}
	v.clickAreas.Row(pen, x, y, width, row, func() { v.choose(index) })
}
