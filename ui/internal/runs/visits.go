package runs

import (
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/output"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// visits is the Run tab: the timeline, and beside it the selected entry.
type visits struct {
	*tview.Box
	theme   *themes.Theme
	handle  *engine.Run
	snap    engine.Snapshot
	entries []entry
	list    widget.List
	output  *output.View
	changes changes
	spots   widget.Spots
	finder  *finder
	page    int  // among subTabs
	pinned  bool // the user chose an entry, so the selection no longer follows the run
}

func newVisits(theme *themes.Theme, pump *screen.Pump) *visits {
	v := &visits{Box: tview.NewBox(), theme: theme, output: output.New(theme, pump.Redraw), changes: changes{pump: pump}}
	v.finder = newFinder(v.output)
	return v
}

func (v *visits) show(handle *engine.Run, snap engine.Snapshot) {
	same := handle == v.handle
	if !same || snap.Seq != v.snap.Seq {
		v.entries, v.pinned = timeline(snap), v.pinned && same
	}
	v.handle, v.snap, v.list.Len = handle, snap, len(v.entries)
	if !v.pinned && (!same || !v.finder.open) {
		v.list.Select(v.latest())
	}
	v.load()
	v.output.Refresh()
}

// latest is the last entry with output, or else the last of all. A branch that has ended gives way to one that runs.
func (v *visits) latest() int {
	if len(v.entries) == 0 {
		return -1
	}
	branching := slices.ContainsFunc(v.snap.Open(), func(open *engine.Visit) bool { return open.Parent > 0 })
	for i, e := range slices.Backward(v.entries) {
		if e.hasOutput() && (!branching || e.visit.EndedAt.IsZero()) {
			return i
		}
	}
	return len(v.entries) - 1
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
		pen.Placeholder(area, themes.Dim, "Nothing has run yet. F5 saves the loop and runs it.")
		return
	}
	left, right := split(pen, area)
	v.list.Draw(pen, left, v.HasFocus(), func(index, width int) widget.Row { return v.entries[index].row(v.snap, width) })
	selected := v.entries[v.list.At]
	if selected.isParallel() {
		v.drawParallel(pen, right, selected.visit)
		return
	}
	if !selected.hasOutput() {
		pen.Paragraph(right, widget.Wrapped(themes.Text, selected.account(), right.W))
		return
	}
	v.drawDetail(pen, right, selected.visit)
}

// split divides a tab into a list and what stands beside it.
func split(pen widget.Pen, area widget.Rect) (left, right widget.Rect) {
	width := min(area.W*2/5, 52)
	pen.Upright(area.X+width, area.Y, area.H, themes.Border)
	return widget.Rect{X: area.X, Y: area.Y, W: width, H: area.H}, widget.Rect{X: area.X + width + 2, Y: area.Y, W: area.W - width - 3, H: area.H}
}

func (v *visits) PasteHandler() func(string, func(tview.Primitive)) { return v.finder.paste }

func (v *visits) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	return func(event *tcell.EventKey, setFocus func(tview.Primitive)) {
		if key := event.Key(); (key == tcell.KeyUp || key == tcell.KeyDown) && event.Modifiers() == tcell.ModNone {
			v.list.Key(event)
			v.chosen()
			return
		}
		if v.onChanges() {
			v.changes.pager.Key(event)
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
		if v.noOutput() != "" && !v.onParallel() {
			return false, nil
		}
		if v.onChanges() {
			return v.changes.pager.Mouse(what, x, y), nil
		}
		return v.output.MouseHandler()(what, event, setFocus)
	}
}
