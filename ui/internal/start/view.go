package start

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

const columnWidth, nameWidth = 72, 28

// view is the screen: a banner over a menu.
type view struct {
	dir     string
	close   func()
	lines   []line
	entries []entry
	choice  widget.List // of entries; it takes the keys, and is not drawn
	top     int
	spots   widget.Spots
}

// line is an entry, a heading or a gap.
type line struct {
	heading string
	entry   int // or -1
}

func (v *view) set(sections []section) {
	for _, s := range sections {
		if len(s.entries) == 0 {
			continue
		}
		v.lines = append(v.lines, line{entry: -1}, line{s.title, -1})
		for _, e := range s.entries {
			v.lines, v.entries = append(v.lines, line{entry: len(v.entries)}), append(v.entries, e)
		}
	}
	v.choice.Len = len(v.entries)
}

func (v *view) Title() widget.Row { return widget.Styled(themes.Dim, v.dir) }

func (v *view) Actions() action.Table {
	return action.Table{
		{Keys: []string{"↑↓", "Tab"}, Hint: "Move", Do: func() { v.choice.Select((v.choice.At + 1) % max(v.choice.Len, 1)) }},
		{Keys: []string{"Enter"}, Hint: "Choose", Do: func() { v.choose(v.choice.At) }},
		{Keys: []string{"Esc"}, Hint: "Editor", Do: v.close},
	}
}

func (v *view) choose(index int) {
	if index < len(v.entries) {
		v.choice.Select(index)
		v.entries[index].Do()
	}
}

func (v *view) Key(event *tcell.EventKey) { v.choice.Key(event) }

func (v *view) Mouse(what tview.MouseAction, x, y int) {
	switch what {
	case tview.MouseLeftDown:
		v.spots.Click(x, y)
	case tview.MouseScrollUp:
		v.choice.Select(v.choice.At - 1)
	case tview.MouseScrollDown:
		v.choice.Select(v.choice.At + 1)
	default:
	}
}

// banner is as much of the name and its motto as fits in height.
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
	v.spots = nil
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
		if l.entry == v.choice.At {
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
	if index == v.choice.At {
		pen, bar = pen.On(themes.Selection), "▌ "
	}
	row := append(widget.Styled(themes.Accent, bar), e.mark).Add(themes.Text, " ")
	if e.Detail == "" {
		row = row.Add(themes.Text, widget.Pad(e.Name, width-row.Width()))
	} else {
		row = row.Add(themes.Text, widget.Pad(e.Name, nameWidth-1)+" ")
		row = row.Add(themes.Dim, widget.Pad(e.Detail, max(width-row.Width(), 0)))
	}
	v.spots.Row(pen, x, y, width, row, func() { v.choose(index) })
}
