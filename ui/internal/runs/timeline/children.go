package timeline

import (
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// onSubloop reports whether a subloop's visit is selected, whose one page is its board.
func (v *Tab) onSubloop() bool {
	return v.list.Selected >= 0 && v.list.Selected < len(v.entries) && v.entries[v.list.Selected].isSubloop()
}

// onBoard reports whether a board has the whole tab and the keys.
func (v *Tab) onBoard() bool { return v.onSubloop() && !v.besideBoard }

func (v *Tab) loadBoard() {
	if v.onSubloop() {
		v.board.Show(v.handle, v.snap, v.Selected())
	} else {
		v.board.Show(nil, engine.Snapshot{}, nil)
	}
}

// stepsOf returns the steps that the merge queue has taken for a child.
func stepsOf(snap engine.Snapshot, child int) (steps []entry) {
	for _, visit := range snap.Visits {
		if visit.Child == child {
			steps = append(steps, entry{visit: visit})
		}
	}
	return steps
}

// listed returns the rows of the timeline: the run's own, or the merge steps of one of its children.
func (v *Tab) listed(snap engine.Snapshot) []entry {
	if v.stepsOf > 0 {
		return stepsOf(snap, v.stepsOf)
	}
	return entriesOf(snap)
}

func (v *Tab) boardActions() action.Table {
	return action.Table{{Name: "Show the merge steps of the selected item", Keys: []string{"i"}, Scope: Scope, Hint: "Merge steps", Disabled: v.noSteps, Do: v.showSteps}}
}

func (v *Tab) noSteps() string {
	c := v.board.Selected()
	if !v.onSubloop() || c == nil {
		return "no item of a subloop is selected"
	}
	if c.Worktree == nil || !slices.ContainsFunc(v.snap.Visits, func(visit *engine.Visit) bool { return visit.Child == c.Number }) {
		return "the merge queue has not come to this item"
	}
	return ""
}

func (v *Tab) showSteps() {
	v.stepsOf = v.board.Selected().Number
	v.entries = v.listed(v.snap)
	v.follow()
}

// withBoard gives Enter a meaning while a subloop is selected.
func (v *Tab) withBoard(a action.Action) action.Action {
	if a.KeyList() != "Enter" {
		return a
	}
	elsewhere := a
	a.Name += "; on a board, go into the item"
	a.Disabled = func() string {
		if v.onSubloop() {
			return ""
		}
		return elsewhere.DisabledReason()
	}
	a.Do = func() {
		if v.onSubloop() {
			v.goIn()
		} else {
			elsewhere.Do()
		}
	}
	return a
}

// goIn goes from the timeline to the board, and from the board into the selected child.
func (v *Tab) goIn() {
	switch c := v.board.Selected(); {
	case v.besideBoard:
		v.besideBoard = false
	case c == nil || c.Run == "":
		v.window.Say(themes.Warning, "This item has no run to go into.")
	default:
		v.OpenRun(runs.RelativeDir(v.handle, c.Run), func() {})
	}
}

// goBack undoes one step of goIn or showSteps.
func (v *Tab) goBack() {
	switch {
	case v.handle == nil:
	case v.stepsOf > 0:
		v.showItem(v.stepsOf)
	case v.snap.Parent != nil:
		parent := v.snap.Parent
		v.OpenRun(runs.RelativeDir(v.handle, parent.Run), func() { v.showItem(parent.Number) })
	case v.onBoard():
		v.besideBoard = true
	}
}

// showItem shows the board with the child of that number selected.
func (v *Tab) showItem(number int) {
	c := v.snap.Child(number)
	if c == nil {
		return
	}
	v.stepsOf, v.besideBoard = 0, false
	v.entries = v.listed(v.snap)
	v.list.Len = len(v.entries)
	v.list.Select(slices.IndexFunc(v.entries, func(e entry) bool { return e.visit != nil && e.visit.Index == c.Visit }))
	v.selectionMoved()
	v.board.Select(c)
}

// boardKey moves on the board, and between it and the timeline. It reports whether it took the key.
func (v *Tab) boardKey(event *tcell.EventKey) bool {
	switch key := event.Key(); {
	case !v.onSubloop():
		return false
	case key == tcell.KeyLeft, key == tcell.KeyRight:
		v.besideBoard = key == tcell.KeyLeft
		return true
	}
	return v.onBoard() && v.board.Key(event)
}

// boardMouse reports whether the pointer is on a row of the board. A double click goes into that item.
func (v *Tab) boardMouse(what tview.MouseAction, x, y int) bool {
	if !v.onSubloop() || !v.board.Mouse(what, x, y) {
		return false
	}
	if what == tview.MouseLeftDoubleClick {
		v.besideBoard = false
		v.goIn()
	}
	return true
}

// drawWayBack names the item whose run or merge steps are on show, and returns the rest of the area.
func (v *Tab) drawWayBack(pen widget.Pen, area widget.Rect) widget.Rect {
	var row widget.Row
	switch {
	case v.handle == nil:
		return area
	case v.stepsOf > 0:
		row = widget.Styled(themes.Dim, "Merge steps of ").Add(themes.Title, v.snap.Child(v.stepsOf).Item.String())
	case v.snap.Parent != nil:
		row = widget.Styled(themes.Title, display.ItemOf(v.snap)).Add(themes.Dim, "  from "+v.snap.Parent.Node+" of "+v.snap.Parent.Run)
	default:
		return area
	}
	v.spots.Row(pen, area.X+1, area.Y, area.W-1, append(widget.Styled(themes.Accent, "‹ Esc  "), row...), v.goBack)
	return widget.Rect{X: area.X, Y: area.Y + 1, W: area.W, H: area.H - 1}
}
