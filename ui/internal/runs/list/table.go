// Package list is the Runs tab: a row for each run of the folder, those that need a person first.
package list

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

// Scope is the tab's name, and the scope of its keys.
const Scope action.Scope = "Runs"

// Table is the Runs tab.
type Table struct {
	*tview.Box
	window  *workbench.Window
	theme   *themes.Theme
	tracker *runs.Tracker
	pump    *screen.Pump
	openRun func(dir string)

	rows       []*branch
	unfolded   map[string]bool   // These are the runs whose children are on show, by folder.
	counts     [finished + 1]int // These count the runs of each rank, without their children.
	err        error             // This says why the folder cannot be listed.
	stateWidth int
	list       widget.List
	chosen     bool // The user made the selection, so it stays with its run when rows move.
	clock      *time.Timer
}

// New makes the tab. It calls openRun with the folder of a run that the user opens.
func New(window *workbench.Window, pump *screen.Pump, theme *themes.Theme, tracker *runs.Tracker, openRun func(dir string)) *Table {
	t := &Table{Box: tview.NewBox(), window: window, theme: theme, tracker: tracker, pump: pump, openRun: openRun, unfolded: map[string]bool{}}
	tracker.OnList(t.refresh)
	return t
}

// WindowTab returns the tab as the window holds it.
func (t *Table) WindowTab() *workbench.Tab {
	return &workbench.Tab{Name: Scope, Pane: workbench.Bottom, View: t, Badge: t.badge, Status: t.status}
}

func (t *Table) refresh() {
	listings, err := t.tracker.Listings()
	var ranked [finished + 1][]*branch
	for _, b := range forest(listings) {
		r := b.rank()
		ranked[r] = append(ranked[r], b)
	}
	var rows []*branch
	for r, roots := range ranked {
		rows, t.counts[r] = t.appendRows(rows, roots), len(roots)
	}
	t.err, t.stateWidth = err, stateWidthOf(rows)
	if (t.chosen || t.HasFocus()) && len(t.rows) > 0 {
		if at := slices.IndexFunc(rows, func(b *branch) bool { return b.Dir == t.selected().Dir }); at >= 0 {
			t.list.Selected = at
		}
	}
	t.rows, t.list.Len = rows, len(rows)
	t.list.Select(t.list.Selected)
}

func (t *Table) selected() *branch { return t.rows[t.list.Selected] }

func (t *Table) badge() widget.Row {
	if n := t.counts[waits]; n > 0 {
		return widget.Styled(themes.Waiting, fmt.Sprintf("◆%d ", n))
	}
	return nil
}

func (t *Table) status() widget.Row {
	var counts []string
	for r, word := range []string{waits: "waiting", stopped: "stopped", works: "running", resting: "resting", unreadable: "unreadable", finished: "finished"} {
		if n := t.counts[r]; n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", word))
		}
	}
	if counts == nil {
		return nil
	}
	return widget.Styled(themes.Dim, strings.Join(counts, " · "))
}

// Draw implements tview.Primitive.
func (t *Table) Draw(screen tcell.Screen) {
	pen, area := widget.Pen{Screen: screen, Theme: t.theme, Background: themes.Text}, widget.RectOf(t.GetRect())
	if len(t.rows) == 0 {
		role, text := themes.Dim, "The runs of this folder appear here, whichever terminal starts them."
		if t.err != nil {
			role, text = themes.Error, t.err.Error()
		}
		pen.Placeholder(area, role, text)
		return
	}
	head := widget.Span{Role: themes.Dim, Text: "  State"}
	pen.Row(area.X+1, area.Y, area.W-1, columns(area.W-1, t.stateWidth, head, themes.Dim, "Loop", "Node", "Age", "Cost", "  ", "Run"))
	t.list.Draw(pen, widget.Rect{X: area.X, Y: area.Y + 1, W: area.W, H: area.H - 1}, t.HasFocus(), t.row)
	if t.counts[works] > 0 { // Ages move by themselves only while they are looked at and something runs.
		if t.clock != nil {
			t.clock.Stop()
		}
		t.clock = t.pump.PostAfter(time.Second, func() {})
	}
}

func (t *Table) row(index, width int) widget.Row {
	l := t.rows[index]
	id, snap := filepath.Base(l.Dir), l.Snapshot
	if l.Err != nil {
		cause := strings.ReplaceAll(l.Err.Error(), l.Dir, id)
		return widget.Styled(themes.Error, widget.Pad("✗ unreadable", t.stateWidth)).Add(themes.Text, id+"  ").Add(themes.Dim, cause)
	}
	mark := "  "
	if r := t.tracker.Current(); r != nil && l.Dir == r.Handle.Dir() {
		mark = "• "
	}
	name := snap.LoopName
	if l.parent != nil {
		name = display.ItemOf(snap)
	}
	if t.unfolded[l.Dir] {
		name = "▾ " + name
	} else if len(l.children) > 0 {
		name = fmt.Sprintf("▸ %s (%d)", name, len(l.children))
	}
	name, spent := strings.Repeat("  ", l.depth())+name, display.ShortCost(snap.Usage)
	return columns(width, t.stateWidth, l.label(), themes.Text, name, display.Join(" ", snap.At, display.CurrentItem(snap)), display.Age(time.Since(snap.StartedAt)), spent, mark, id)
}

// InputHandler implements tview.Primitive.
func (t *Table) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	return widget.Keys(func(event *tcell.EventKey) { t.chosen = t.list.Key(event) || t.chosen })
}

// MouseHandler implements tview.Primitive.
func (t *Table) MouseHandler() widget.MouseHandler {
	return widget.Mouse(func(what tview.MouseAction, x, y int) {
		if t.list.Mouse(what, x, y) {
			t.chosen = true
			if what == tview.MouseLeftDoubleClick {
				t.openSelected()
			}
		}
	})
}
