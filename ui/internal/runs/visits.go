package runs

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/output"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// entry is a row of the timeline: a visit or, where that is nil, a notice.
type entry struct {
	visit  *engine.Visit
	notice engine.Notice
}

func timeline(snap engine.Snapshot) []entry {
	entries, visits := []entry{}, 0
	upTo := func(count int) {
		for ; visits < count; visits++ {
			entries = append(entries, entry{visit: snap.Visits[visits]})
		}
	}
	for _, notice := range snap.Notices {
		upTo(notice.After)
		entries = append(entries, entry{notice: notice})
	}
	upTo(len(snap.Visits))
	return entries
}

func (e entry) hasOutput() bool { return e.visit != nil && e.visit.Launched() }

// visits is the Run tab: the timeline, and beside it the selected entry.
type visits struct {
	*tview.Box
	theme   *themes.Theme
	handle  *engine.Run
	snap    engine.Snapshot
	entries []entry
	list    widget.List
	output  *output.View
	spots   widget.Spots
	prompt  bool // the prompt is shown in place of the output
	pinned  bool // the user chose an entry, so the selection no longer follows the run
}

func newVisits(theme *themes.Theme, redraw func()) *visits {
	v := &visits{Box: tview.NewBox(), theme: theme, output: output.New(theme, redraw)}
	v.output.SetPlaceholder("No output.")
	return v
}

func (v *visits) show(handle *engine.Run, snap engine.Snapshot) {
	if handle != v.handle || snap.Seq != v.snap.Seq {
		v.entries, v.pinned = timeline(snap), v.pinned && handle == v.handle
	}
	v.handle, v.snap, v.list.Len = handle, snap, len(v.entries)
	if !v.pinned {
		v.list.Select(v.latest())
	}
	v.load()
	v.output.Refresh()
}

// latest is the last entry with output, or else the last of all.
func (v *visits) latest() int {
	for i, e := range slices.Backward(v.entries) {
		if e.hasOutput() {
			return i
		}
	}
	return len(v.entries) - 1
}

func (v *visits) load() {
	if len(v.entries) == 0 || !v.entries[v.list.At].hasOutput() {
		return
	}
	if visit := v.entries[v.list.At].visit; v.prompt {
		v.output.SetFile(v.handle.PromptPath(visit))
	} else {
		v.output.SetFile(v.handle.LogPath(visit))
	}
}

func (v *visits) flip() {
	v.prompt = !v.prompt
	v.load()
}

func (v *visits) follow() {
	v.pinned = false
	v.show(v.handle, v.snap)
}

func (v *visits) chosen() {
	v.pinned = v.list.At != v.latest()
	v.load()
}

func (v *visits) Draw(screen tcell.Screen) {
	pen, area := widget.Pen{Screen: screen, Theme: v.theme, Ground: themes.Text}, widget.RectOf(v.GetRect())
	v.spots = nil
	if len(v.entries) == 0 {
		pen.Paragraph(area.Inset(2, 1), widget.Wrapped(themes.Dim, "Nothing has run yet. F5 saves the loop and runs it.", area.W-4))
		return
	}
	left, right := split(pen, area)
	v.list.Draw(pen, left, v.HasFocus(), v.row)
	selected := v.entries[v.list.At]
	if !selected.hasOutput() {
		pen.Paragraph(right, widget.Wrapped(themes.Text, v.account(selected), right.W))
		return
	}
	x := right.X
	for i, name := range []string{"Output", "Prompt"} {
		row := widget.Styled(themes.Dim, "  "+name+"  ")
		if v.prompt == (i == 1) {
			row = widget.Styled(themes.Title, "▸ "+name+"  ")
		}
		x += v.spots.Row(pen, x, right.Y, right.X+right.W-x, row, func() {
			v.prompt = i == 1
			v.load()
		})
	}
	head := 1
	if problems := selected.visit.Problems; len(problems) > 0 {
		rows := widget.Wrapped(themes.Error, strings.Join(problems, "\n"), right.W)
		pen.Paragraph(widget.Rect{X: right.X, Y: right.Y + 1, W: right.W, H: right.H / 3}, rows)
		head += min(len(rows), right.H/3)
	}
	v.output.SetRect(right.X, right.Y+head, right.W, right.H-head)
	v.output.Draw(screen)
}

// split divides a tab into a list and what stands beside it.
func split(pen widget.Pen, area widget.Rect) (left, right widget.Rect) {
	width := min(area.W*2/5, 40)
	pen.Upright(area.X+width, area.Y, area.H, themes.Border)
	return widget.Rect{X: area.X, Y: area.Y, W: width, H: area.H}, widget.Rect{X: area.X + width + 2, Y: area.Y, W: area.W - width - 3, H: area.H}
}

func (v *visits) row(index, width int) widget.Row {
	switch e := v.entries[index]; {
	case e.visit != nil:
		return visitRow(v.snap, e.visit, width)
	case e.notice.Human():
		return widget.Styled(themes.Waiting, "» ").Add(themes.Dim, e.notice.Text)
	default:
		return widget.Styled(themes.Warning, "! ").Add(themes.Dim, e.notice.Text)
	}
}

// account is what stands in for output where an entry has none.
func (v *visits) account(e entry) string {
	if e.visit == nil {
		return e.notice.At.Local().Format("Jan 2 15:04:05\n") + e.notice.Text
	}
	text := e.visit.StartedAt.Local().Format("Jan 2 15:04:05\n") + string(e.visit.Kind) + " " + e.visit.Node
	if e.visit.Outcome != "" {
		text += ": " + e.visit.Outcome
	}
	return text
}

func (v *visits) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	return func(event *tcell.EventKey, setFocus func(tview.Primitive)) {
		if key := event.Key(); (key == tcell.KeyUp || key == tcell.KeyDown) && event.Modifiers() == tcell.ModNone {
			v.list.Key(event)
			v.chosen()
			return
		}
		v.output.InputHandler()(event, setFocus)
	}
}

func (v *visits) MouseHandler() widget.MouseHandler {
	return func(what tview.MouseAction, event *tcell.EventMouse, setFocus func(tview.Primitive)) (bool, tview.Primitive) {
		x, y := event.Position()
		if v.list.Mouse(what, x, y) {
			v.chosen()
			return true, nil
		}
		if what == tview.MouseLeftDown && v.spots.Click(x, y) {
			return true, nil
		}
		return v.output.MouseHandler()(what, event, setFocus)
	}
}
