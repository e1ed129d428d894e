package workbench

import (
	"slices"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Layout is one of the two arrangements of the panes. The window changes to a layout when one of its tabs gets the focus.
//
//	Writing             Watching
//	┌──────┬───────┐    ┌───────┬────────┐
//	│ Left │ Right │    │ Right │        │
//	├──────┴───────┤    ├───────┤ Bottom │
//	│    Bottom    │    │ aside │        │
//	└──────────────┘    └───────┴────────┘
type Layout int

// The layouts. A tab of BothLayouts is shown in whichever the window has.
const (
	BothLayouts Layout = iota
	Writing
	Watching
)

// Pane identifies one of the three areas of the window, by its place in the writing layout.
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

// layout holds the tabs, and places and draws their panes.
type layout struct {
	tabs       []*Tab
	front      [paneCount]*Tab
	focused    *Tab
	current    Layout
	bottom     bottomState
	zoomed     bool
	fullScreen FullScreen // shown instead of the panes; may be nil
	sizes      *Sizes

	bounds   widget.Rect
	frames   [paneCount]widget.Rect // as last drawn; empty for a hidden pane
	aside    widget.Rect            // as last drawn; empty unless the watching layout is on show
	dragging func(x, y int)
}

func (l *layout) focus(tab *Tab) {
	if l.focused != nil {
		l.focused.View.Blur()
		l.bottom.focusMoved(l.focused.Pane, tab.Pane)
	}
	if !tab.isIn(l.current) {
		l.current, l.bottom.held = tab.Layout, false
		l.front[Bottom] = l.firstBottomTab()
	}
	l.focused, l.front[tab.Pane], l.fullScreen = tab, tab, nil
	tab.View.Focus(ignoreFocus)
}

// firstBottomTab returns the tab that the bottom pane starts with in the current layout.
func (l *layout) firstBottomTab() *Tab {
	return l.firstTab(func(tab *Tab) bool { return tab.Pane == Bottom && tab.isIn(l.current) })
}

// mainTab returns the tab that a layout is for.
func (l *layout) mainTab(of Layout) *Tab {
	return l.firstTab(func(tab *Tab) bool { return tab.Layout == of })
}

func (l *layout) firstTab(matches func(*Tab) bool) *Tab {
	if i := slices.IndexFunc(l.tabs, matches); i >= 0 {
		return l.tabs[i]
	}
	return nil
}

func (l *layout) switchLayout() {
	if l.current == Writing {
		l.focus(l.mainTab(Watching))
	} else {
		l.focus(l.mainTab(Writing))
	}
}

// cycleFocus stays in the current layout, unless there is only one pane and so nothing to rearrange.
func (l *layout) cycleFocus(by int) {
	tabs := slices.DeleteFunc(slices.Clone(l.tabs), func(tab *Tab) bool { return !tab.isIn(l.current) && !l.singlePane() })
	l.focus(tabs[(slices.Index(tabs, l.focused)+by+len(tabs))%len(tabs)])
}

func (l *layout) singlePane() bool {
	return l.zoomed || l.bounds.W < minSplitWidth || l.bounds.H+2 < minSplitHeight
}

func (l *layout) draw(pen widget.Pen, r widget.Rect, spots *widget.ClickAreas) {
	l.bounds, l.frames, l.aside = r, [paneCount]widget.Rect{}, widget.Rect{}
	switch {
	case l.singlePane():
		l.frames[l.focused.Pane] = r
		l.drawPane(pen, l.focused.Pane, spots)
	case l.current == Watching:
		l.drawWatching(pen, r, spots)
	default:
		l.drawWriting(pen, r, spots)
	}
}

func (l *layout) drawWriting(pen widget.Pen, r widget.Rect, spots *widget.ClickAreas) {
	l.settleBottom()
	left, upper := l.borders()
	if !l.bottom.open {
		upper = r.H - 1
	}
	l.frames[Left] = widget.Rect{X: r.X, Y: r.Y, W: left, H: upper}
	l.frames[Right] = widget.Rect{X: r.X + left, Y: r.Y, W: r.W - left, H: upper}
	l.frames[Bottom] = widget.Rect{X: r.X, Y: r.Y + upper, W: r.W, H: r.H - upper}
	l.drawPane(pen, Left, spots)
	l.drawPane(pen, Right, spots)
	if l.bottom.open {
		l.drawPane(pen, Bottom, spots)
	} else {
		l.drawClosedBottom(pen, spots)
	}
}

func (l *layout) drawWatching(pen widget.Pen, r widget.Rect, spots *widget.ClickAreas) {
	left, upper := l.borders()
	l.frames[Right] = widget.Rect{X: r.X, Y: r.Y, W: left, H: upper}
	l.aside = widget.Rect{X: r.X, Y: r.Y + upper, W: left, H: r.H - upper}
	l.frames[Bottom] = widget.Rect{X: r.X + left, Y: r.Y, W: r.W - left, H: r.H}
	l.drawPane(pen, Right, spots)
	l.drawPane(pen, Bottom, spots)

	owner := l.mainTab(Watching)
	pen.Border(l.aside, l.borderOf(owner))
	pen.Row(l.aside.X+1, l.aside.Y, l.aside.W-2, widget.Styled(themes.Title, " "+owner.AsideName+" "))
	owner.DrawAside(pen, l.aside.Inset(1, 1))
}

func (l *layout) borderOf(tab *Tab) themes.Role {
	if tab == l.focused {
		return themes.BorderFocused
	}
	return themes.Border
}

func (l *layout) drawPane(pen widget.Pen, pane Pane, spots *widget.ClickAreas) {
	frame, front := l.frames[pane], l.front[pane]
	pen.Border(frame, l.borderOf(front))
	l.drawTabs(pen, pane, spots)
	pen.Row(frame.X+1, frame.Y+frame.H-1, frame.W-2, front.paddedStatus())
	inner := frame.Inset(1, 1)
	front.View.SetRect(inner.X, inner.Y, inner.W, inner.H)
	front.View.Draw(pen.Screen)
}

func (l *layout) tabAt(x, y int) *Tab {
	if l.aside.Contains(x, y) {
		return l.mainTab(Watching)
	}
	for pane, frame := range l.frames {
		if frame.Contains(x, y) && frame.H > 1 { // A closed pane has no view to take the mouse.
			return l.front[pane]
		}
	}
	return nil
}
