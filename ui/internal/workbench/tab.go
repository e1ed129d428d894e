package workbench

import (
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Tab is a view in a pane.
type Tab struct {
	Name      action.Scope
	Pane      Pane
	Layout    Layout
	View      tview.Primitive
	TakesText bool
	// HoldsDialogs reports whether the user is in the middle of a text, however long they pause. It may be nil.
	HoldsDialogs func() bool
	InterceptKey func(*tcell.EventKey) bool // gets each key before the actions do, and reports whether it used it; may be nil
	Badge        func() widget.Row          // drawn after the tab's name; may be nil
	Status       func() widget.Row          // drawn in the bottom border; may be nil
	// HasContent reports whether a tab of the bottom pane is worth its room while the user writes. It may be nil.
	HasContent func() bool
	// The first tab of the watching layout draws a part of itself below the right pane, in a frame named AsideName.
	// Its View gets the mouse events of that frame.
	AsideName string
	DrawAside func(widget.Pen, widget.Rect)
}

// AddTab adds a tab. Each pane starts out showing its first tab, and the first tab of all has the focus.
func (w *Window) AddTab(tab *Tab) {
	l := &w.layout
	l.tabs = append(l.tabs, tab)
	if l.front[tab.Pane] == nil && tab.isIn(l.current) {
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

// ShowsAside reports whether the frame that is being drawn, or else the last one, has a place for Tab.DrawAside.
func (w *Window) ShowsAside() bool { return w.layout.aside.H > 0 }

func (t *Tab) isIn(layout Layout) bool { return t.Layout == BothLayouts || t.Layout == layout }

func (t *Tab) hasContent() bool { return t.HasContent != nil && t.HasContent() }

// paddedStatus returns the tab's status with a space at each end, or nil if it has none.
func (t *Tab) paddedStatus() widget.Row {
	if t.Status == nil {
		return nil
	}
	status := t.Status()
	if len(status) == 0 {
		return nil
	}
	return append(widget.Styled(themes.Dim, " "), status...).Add(themes.Dim, " ")
}
