package workbench

import (
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Pane identifies one of the three areas of the window.
type Pane int

// The panes.
const (
	Left Pane = iota
	Right
	Bottom
	paneCount
)

// In a window smaller than this, one pane is shown with all the tabs.
const minSplitWidth, minSplitHeight = 100, 30

// Tab is a view in a pane.
type Tab struct {
	Name      action.Scope
	Pane      Pane
	View      tview.Primitive
	TakesText bool
	// HoldsDialogs reports whether the user is in the middle of a text, however long they pause. It may be nil.
	HoldsDialogs func() bool
	InterceptKey func(*tcell.EventKey) bool // gets each key before the actions do, and reports whether it used it; may be nil
	Badge        func() widget.Row          // drawn after the tab's name; may be nil
	Status       func() widget.Row          // drawn in the bottom border; may be nil
}

// AddTab adds a tab. Each pane starts out showing its first tab, and the first tab of all has the focus.
func (w *Window) AddTab(tab *Tab) {
	l := &w.layout
	l.tabs = append(l.tabs, tab)
	if l.front[tab.Pane] == nil {
		l.front[tab.Pane] = tab
	}
	if l.focused == nil {
		l.focus(tab)
	}
}

// ShowTab brings the named tab to the front of its pane and focuses it.
func (w *Window) ShowTab(name action.Scope) {
	for _, tab := range w.layout.tabs {
		if tab.Name == name {
			w.layout.focus(tab)
		}
	}
}

// InFront reports whether the tab of that name is the one that its pane shows.
func (w *Window) InFront(name action.Scope) bool {
	return slices.ContainsFunc(w.layout.front[:], func(tab *Tab) bool { return tab != nil && tab.Name == name })
}

type layout struct {
	tabs                  []*Tab
	front                 [paneCount]*Tab
	focused               *Tab
	zoomed                bool
	fullScreen            FullScreen // shown instead of the panes; may be nil
	leftShare, upperShare float64    // the fractions of the window that the left and the upper panes take

	bounds   widget.Rect
	frames   [paneCount]widget.Rect // as last drawn; empty for a hidden pane
	dragging func(x, y int)
}

func (l *layout) focus(tab *Tab) {
	if l.focused != nil {
		l.focused.View.Blur()
	}
	l.focused, l.front[tab.Pane], l.fullScreen = tab, tab, nil
	tab.View.Focus(ignoreFocus)
}

func (l *layout) cycleFocus(by int) {
	l.focus(l.tabs[(slices.Index(l.tabs, l.focused)+by+len(l.tabs))%len(l.tabs)])
}

func (l *layout) singlePane() bool {
	return l.zoomed || l.bounds.W < minSplitWidth || l.bounds.H+2 < minSplitHeight
}

func (l *layout) draw(pen widget.Pen, r widget.Rect, spots *widget.ClickAreas) {
	l.bounds, l.frames = r, [paneCount]widget.Rect{}
	if l.singlePane() {
		l.frames[l.focused.Pane] = r
		l.drawPane(pen, l.focused.Pane, spots)
		return
	}
	left := min(max(int(l.leftShare*float64(r.W)), 24), r.W-24)
	upper := min(max(int(l.upperShare*float64(r.H)), 6), r.H-6)
	l.frames[Left] = widget.Rect{X: r.X, Y: r.Y, W: left, H: upper}
	l.frames[Right] = widget.Rect{X: r.X + left, Y: r.Y, W: r.W - left, H: upper}
	l.frames[Bottom] = widget.Rect{X: r.X, Y: r.Y + upper, W: r.W, H: r.H - upper}
	for pane := range paneCount {
		l.drawPane(pen, pane, spots)
	}
}

func (l *layout) drawPane(pen widget.Pen, pane Pane, spots *widget.ClickAreas) {
	frame, front, border := l.frames[pane], l.front[pane], themes.Border
	if front == l.focused {
		border = themes.BorderFocused
	}
	pen.Border(frame, border)
	l.drawTabs(pen, pane, spots)
	if front.Status != nil {
		if status := front.Status(); len(status) > 0 {
			pen.Row(frame.X+1, frame.Y+frame.H-1, frame.W-2, append(widget.Styled(themes.Dim, " "), status...).Add(themes.Dim, " "))
		}
	}
	inner := frame.Inset(1, 1)
	front.View.SetRect(inner.X, inner.Y, inner.W, inner.H)
	front.View.Draw(pen.Screen)
}

func (l *layout) tabAt(x, y int) *Tab {
	for pane, frame := range l.frames {
		if frame.Contains(x, y) {
			return l.front[pane]
		}
	}
	return nil
}

// drag moves the border between panes, and reports whether the mouse is dragging it.
func (l *layout) drag(mouseAction tview.MouseAction, x, y int) bool {
	if mouseAction == tview.MouseLeftDown && !l.singlePane() {
		column, row := l.frames[Right].X, l.frames[Bottom].Y
		if y == row || y == row-1 {
			l.dragging = func(_, y int) { l.upperShare = (float64(y-l.bounds.Y) + 0.5) / float64(l.bounds.H) }
		} else if y < row && (x == column || x == column-1) {
			l.dragging = func(x, _ int) { l.leftShare = (float64(x) + 0.5) / float64(l.bounds.W) }
		}
	}
	if l.dragging == nil {
		return false
	}
	switch mouseAction {
	case tview.MouseMove:
		l.dragging(x, y)
	case tview.MouseLeftUp:
		l.dragging = nil
	default:
	}
	return true
}
