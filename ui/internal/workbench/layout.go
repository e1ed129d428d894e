package workbench

import (
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Pane is a place in the window.
type Pane int

// The panes.
const (
	Left Pane = iota
	Right
	Bottom
	panes
)

// Below this size the panes are tabs of one.
const roomyWidth, roomyHeight = 100, 30

// Tab is a view in a pane.
type Tab struct {
	Name      action.Scope
	Pane      Pane
	View      tview.Primitive
	TakesText bool
	Grab      func(*tcell.EventKey) bool // sees a key before the table of actions, and may keep it; may be nil
	Badge     func() widget.Row          // after its name; may be nil
	Status    func() widget.Row          // in the bottom border; may be nil
}

// AddTab adds a tab. The first of a pane is in front, and the first of all has the focus.
func (s *Window) AddTab(tab *Tab) {
	l := &s.layout
	l.tabs = append(l.tabs, tab)
	if l.front[tab.Pane] == nil {
		l.front[tab.Pane] = tab
	}
	if l.focused == nil {
		l.focus(tab)
	}
}

// Show brings the tab of that name to the front and gives it the keys.
func (s *Window) Show(name action.Scope) {
	for _, tab := range s.layout.tabs {
		if tab.Name == name {
			s.layout.focus(tab)
		}
	}
}

// InFront reports whether the tab of that name is the one that its pane shows.
func (s *Window) InFront(name action.Scope) bool {
	return slices.ContainsFunc(s.layout.front[:], func(tab *Tab) bool { return tab != nil && tab.Name == name })
}

type layout struct {
	tabs         []*Tab
	front        [panes]*Tab
	focused      *Tab
	zoomed       bool
	cover        Cover   // in place of the panes; may be nil
	across, down float64 // the shares of the left and the upper panes

	whole    widget.Rect
	frames   [panes]widget.Rect // as last drawn; empty for a hidden pane
	dragging func(x, y int)
}

func (l *layout) focus(tab *Tab) {
	if l.focused != nil {
		l.focused.View.Blur()
	}
	l.focused, l.front[tab.Pane], l.cover = tab, tab, nil
	tab.View.Focus(keepFocus)
}

func (l *layout) step(by int) {
	l.focus(l.tabs[(slices.Index(l.tabs, l.focused)+by+len(l.tabs))%len(l.tabs)])
}

func (l *layout) single() bool {
	return l.zoomed || l.whole.W < roomyWidth || l.whole.H+2 < roomyHeight
}

func (l *layout) draw(pen widget.Pen, r widget.Rect, spots *widget.Spots) {
	l.whole, l.frames = r, [panes]widget.Rect{}
	if l.single() {
		l.frames[l.focused.Pane] = r
		l.drawPane(pen, l.focused.Pane, spots)
		return
	}
	left := min(max(int(l.across*float64(r.W)), 24), r.W-24)
	upper := min(max(int(l.down*float64(r.H)), 6), r.H-6)
	l.frames[Left] = widget.Rect{X: r.X, Y: r.Y, W: left, H: upper}
	l.frames[Right] = widget.Rect{X: r.X + left, Y: r.Y, W: r.W - left, H: upper}
	l.frames[Bottom] = widget.Rect{X: r.X, Y: r.Y + upper, W: r.W, H: r.H - upper}
	for pane := range panes {
		l.drawPane(pen, pane, spots)
	}
}

func (l *layout) drawPane(pen widget.Pen, pane Pane, spots *widget.Spots) {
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
		if frame.Has(x, y) {
			return l.front[pane]
		}
	}
	return nil
}

// drag moves the border between panes, and reports whether the mouse is doing that.
func (l *layout) drag(what tview.MouseAction, x, y int) bool {
	if what == tview.MouseLeftDown && !l.single() {
		column, row := l.frames[Right].X, l.frames[Bottom].Y
		if y == row || y == row-1 {
			l.dragging = func(_, y int) { l.down = (float64(y-l.whole.Y) + 0.5) / float64(l.whole.H) }
		} else if y < row && (x == column || x == column-1) {
			l.dragging = func(x, _ int) { l.across = (float64(x) + 0.5) / float64(l.whole.W) }
		}
	}
	if l.dragging == nil {
		return false
	}
	switch what {
	case tview.MouseMove:
		l.dragging(x, y)
	case tview.MouseLeftUp:
		l.dragging = nil
	default:
	}
	return true
}
