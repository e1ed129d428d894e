// Package timeline is the Run tab: the current run's visits, and beside them the selected one's transcript, output, prompt or changes.
package timeline

import (
	"context"
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/conversation"
	"github.com/loopdesk/loopdesk/ui/internal/output"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/runs/board"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/searchbar"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

// Scope is the tab's name, and the scope of its keys.
const Scope action.Scope = "Run"

// Tab is the Run tab.
type Tab struct {
	*tview.Box
	// OpenRun shows the run in that folder with its loop, and then calls then.
	OpenRun func(dir string, then func())
	// DrawSummary draws what has come of a finished run at the bottom of area, and returns the number of rows that it takes.
	DrawSummary func(pen widget.Pen, area widget.Rect, clicks *widget.ClickAreas) int

	window       *workbench.Window
	pump         *screen.Pump
	tracker      *runs.Tracker
	copyText     func(string)
	theme        *themes.Theme
	handle       *engine.Run
	snap         engine.Snapshot
	entries      []entry
	list         widget.List
	output       *output.View
	changes      changes
	transcript   *conversation.View
	transcriptOf visitKey
	meter        meter
	composer     composer
	spots        widget.ClickAreas
	tab          *workbench.Tab
	finder       *searchbar.Bar
	board        *board.Board
	besideBoard  bool // the keys go to the timeline, although a subloop is selected
	stepsOf      int  // the number of the child whose merge steps are listed in place of the timeline, or 0
	page         int  // among pages
	userChose    bool // the user chose an entry, so the selection no longer follows the run
}

// New makes the tab, which puts text on the clipboard with copyText.
func New(window *workbench.Window, pump *screen.Pump, theme *themes.Theme, tracker *runs.Tracker, copyText func(string)) *Tab {
	v := &Tab{
		Box: tview.NewBox(), window: window, pump: pump, tracker: tracker, copyText: copyText,
		theme: theme, output: output.New(theme, pump), changes: changes{pump: pump, tracker: tracker}, board: board.New(pump),
		meter:    meter{pump: pump, stops: map[int]context.CancelFunc{}, totals: map[int]engine.Usage{}},
		composer: composer{boxes: map[string]*conversation.Box{}},
	}
	v.transcript = conversation.New(pump, v.load)
	v.finder = searchbar.New(v.output, func(open bool) { v.tab.TakesText = open })
	tracker.OnShow(v.showCurrent)
	return v
}

// WindowTab returns the tab as the window holds it.
func (v *Tab) WindowTab() *workbench.Tab {
	v.tab = &workbench.Tab{
		Name: Scope, Pane: workbench.Bottom, Layout: workbench.Watching, View: v, Status: v.statusLine,
		InterceptKey: v.interceptKey, HoldsDialogs: v.writing, AsideName: "Timeline", DrawAside: v.drawTimeline,
	}
	return v.tab
}

// Selected returns the selected visit, or nil.
func (v *Tab) Selected() *engine.Visit {
	if len(v.entries) == 0 {
		return nil
	}
	return v.entries[v.list.Selected].visit
}

func (v *Tab) showCurrent() {
	if r := v.tracker.Current(); r != nil {
		v.show(r.Handle, r.Snap)
	} else {
		v.entries, v.handle, v.list.Len = nil, nil, 0
		v.closeBox()
		v.meter.follow(nil, engine.Snapshot{})
		v.loadTranscript()
		v.loadBoard()
	}
}

func (v *Tab) show(handle *engine.Run, snap engine.Snapshot) {
	same := handle == v.handle
	if !same {
		v.closeBox()
		v.stepsOf, v.besideBoard = 0, false
	}
	v.meter.follow(handle, snap)
	if !same || snap.Seq != v.snap.Seq {
		v.entries, v.userChose = v.listed(snap), v.userChose && same
	}
	v.handle, v.snap, v.list.Len = handle, snap, len(v.entries)
	if !v.userChose && (!same || !v.finder.IsOpen()) {
		v.list.Select(v.latest())
	}
	v.load()
	v.output.Refresh()
}

// latest is the last entry with output, or else the last of all. A branch that has ended gives way to one that runs.
// A run that has ended well shows its results.
func (v *Tab) latest() int {
	if len(v.entries) == 0 {
		return -1
	}
	if last := len(v.entries) - 1; v.entries[last].result != "" && v.snap.Finished() && v.snap.End.Status == engine.StatusOK {
		return last
	}
	branching := v.stepsOf == 0 && slices.ContainsFunc(v.snap.Open(), func(open *engine.Visit) bool { return open.Parent > 0 })
	for i, e := range slices.Backward(v.entries) {
		if (e.hasOutput() || e.isSubloop()) && (!branching || e.visit.EndedAt.IsZero()) {
			return i
		}
	}
	return len(v.entries) - 1
}

func (v *Tab) follow() {
	v.userChose, v.besideBoard = false, false
	v.show(v.handle, v.snap)
}

func (v *Tab) selectionMoved() {
	v.userChose = v.list.Selected != v.latest()
	v.load()
}

// Draw implements tview.Primitive.
func (v *Tab) Draw(screen tcell.Screen) {
	pen, area := widget.Pen{Screen: screen, Theme: v.theme, Background: themes.Text}, widget.RectOf(v.GetRect())
	v.spots = nil
	area = v.drawWayBack(pen, area)
	if len(v.entries) == 0 {
		pen.Placeholder(area, themes.Dim, "Nothing has run yet. F5 saves the loop and runs it.")
		return
	}
	area.H -= v.DrawSummary(pen, area, &v.spots)
	if v.onBoard() {
		area.H -= v.drawMessages(pen, area)
		v.board.Draw(pen, area, v.HasFocus(), "Enter goes in · ← timeline")
		return
	}
	right := area.Inset(1, 0)
	if !v.window.ShowsAside() {
		var left widget.Rect
		left, right = display.Split(pen, area)
		v.drawTimeline(pen, left)
	}
	snap := v.counted()
	selected := v.entries[v.list.Selected].in(snap)
	if v.finder.IsOpen() {
		right.H--
		v.finder.Draw(pen, widget.Rect{X: right.X, Y: right.Y + right.H, W: right.W, H: 1}, v.HasFocus())
	}
	right.H -= v.drawMessages(pen, right)
	if selected.isSubloop() {
		v.board.Draw(pen, widget.Rect{X: right.X - 1, Y: right.Y, W: right.W + 2, H: right.H}, false, "→ board")
		return
	}
	if selected.isParallel() {
		v.drawParallel(pen, right, selected.visit)
		return
	}
	if !selected.hasOutput() {
		pen.Paragraph(right, widget.Wrapped(themes.Text, selected.description(snap), right.W))
		return
	}
	v.drawDetail(pen, right, selected.visit)
}

func (v *Tab) drawTimeline(pen widget.Pen, area widget.Rect) {
	snap := v.counted()
	v.list.Draw(pen, area, v.HasFocus() && !v.onBoard(), func(index, width int) widget.Row { return v.entries[index].in(snap).row(snap, width) })
}

// PasteHandler implements tview.Primitive.
func (v *Tab) PasteHandler() func(string, func(tview.Primitive)) { return v.paste }

// InputHandler implements tview.Primitive.
func (v *Tab) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	return func(event *tcell.EventKey, setFocus func(tview.Primitive)) {
		if v.boardKey(event) {
			return
		}
		if key := event.Key(); (key == tcell.KeyUp || key == tcell.KeyDown) && event.Modifiers() == tcell.ModNone {
			v.list.Key(event)
			v.besideBoard = true
			v.selectionMoved()
			return
		}
		if v.onTranscript() {
			v.transcript.Key(event)
			return
		}
		if v.onChanges() {
			v.changes.Key(event)
			return
		}
		v.output.InputHandler()(event, setFocus)
	}
}

// MouseHandler implements tview.Primitive.
func (v *Tab) MouseHandler() widget.MouseHandler {
	return func(what tview.MouseAction, event *tcell.EventMouse, setFocus func(tview.Primitive)) (bool, tview.Primitive) {
		x, y := event.Position()
		if v.boardMouse(what, x, y) {
			return true, nil
		}
		if (!v.onBoard() || v.window.ShowsAside()) && v.list.Mouse(what, x, y) {
			v.besideBoard = true
			v.selectionMoved()
			return true, nil
		}
		if what == tview.MouseLeftDown && v.spots.Click(x, y) {
			return true, nil
		}
		if v.noPage() != "" {
			return false, nil
		}
		if v.onTranscript() {
			return v.transcript.Mouse(what, x, y), nil
		}
		if v.onChanges() {
			return v.changes.Mouse(what, x, y), nil
		}
		return v.output.MouseHandler()(what, event, setFocus)
	}
}
