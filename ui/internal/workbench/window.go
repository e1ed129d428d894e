// Package workbench implements the window: a header, panes of tabs, a footer and dialogs. It routes key and mouse
// events, and knows nothing about loops or runs. Other packages add their tabs and actions to it.
package workbench

import (
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// typingTimeout is how long the user still counts as typing after a key press in a text tab.
const typingTimeout = 15 * time.Second

// Window is the root primitive.
type Window struct {
	*tview.Box
	theme    *themes.Theme
	actions  action.Table
	dialogs  dialog.Stack
	backdrop *dialog.Box // the dialog with content of its own that was drawn last
	layout   layout
	looks    *ThemeSwitcher

	title, alert func() widget.Row
	onAlert      func()
	notice       widget.Span
	typedAt      time.Time
	visible      visibility
	clickAreas   widget.ClickAreas
	mouseCapture tview.Primitive // the view that gets all mouse events during a drag
}

// New makes a window with no tabs.
func New(looks *ThemeSwitcher) *Window {
	return &Window{Box: tview.NewBox(), theme: looks.theme, looks: looks, layout: layout{current: Writing, sizes: &Sizes{now: defaultSizes()}}}
}

// SetHeader sets what the header shows: title at the left and alert at the right. A click on the alert calls onAlert.
func (w *Window) SetHeader(title, alert func() widget.Row, onAlert func()) {
	w.title, w.alert, w.onAlert = title, alert, onAlert
}

// AddActions appends to the table of actions.
func (w *Window) AddActions(actions ...action.Action) { w.actions = append(w.actions, actions...) }

// Actions returns the table of actions.
func (w *Window) Actions() action.Table { return w.actions }

// OpenDialog shows a dialog.
func (w *Window) OpenDialog(box *dialog.Box) { w.dialogs.Open(box) }

// Say shows a notice above the footer until the next key.
func (w *Window) Say(role themes.Role, text string) { w.notice = widget.Span{Role: role, Text: text} }

// Typing reports whether the user is typing or answering a dialog. A dialog that opened now would receive keys that
// were meant for something else.
func (w *Window) Typing() bool {
	tab := w.layout.focused
	return w.dialogs.Top() != nil || (tab.HoldsDialogs != nil && tab.HoldsDialogs()) || (tab.TakesText && time.Since(w.typedAt) < typingTimeout)
}

// TypedSince reports whether the user has typed in a text tab after that time, and is still in one.
func (w *Window) TypedSince(then time.Time) bool {
	return w.layout.focused.TakesText && w.typedAt.After(then)
}

// Draw implements tview.Primitive.
func (w *Window) Draw(screen tcell.Screen) {
	pen := widget.Pen{Screen: screen, Theme: w.theme, Background: themes.Text}
	all := widget.RectOf(w.GetRect())
	pen.Fill(all)
	screen.HideCursor()
	w.clickAreas = nil
	w.looks.fitTo(screen.Colors())
	w.visible.record(all, w.dialogs.Top())
	if w.visible.tooSmall {
		pen.Row(0, 0, all.W, widget.Styled(themes.Warning, "Enlarge the window"))
		return
	}
	alert := w.alert()
	left := max(all.W-alert.Width()-1, 0)
	title, fullScreen := w.title(), w.layout.fullScreen
	if fullScreen != nil {
		title = fullScreen.Title()
	}
	if brand := widget.Styled(themes.Accent, "loopdesk  "); fullScreen != nil || brand.Width()+title.Width() <= left-2 {
		title = append(brand, title...)
	}
	pen.Row(1, 0, left-2, title)
	w.clickAreas.Row(pen, left, 0, all.W-left, alert, w.onAlert)

	middle := all.Inset(0, 1)
	if fullScreen == nil && !w.panesCovered() {
		w.layout.draw(pen, middle, &w.clickAreas)
	} else if w.dialogs.Top() == nil {
		fullScreen.Draw(pen, middle)
	}
	if box := w.dialogs.Top(); box != nil {
		// The notice replaces the footer and shrinks the dialog, so that it never covers the dialog.
		taken := w.drawNotice(pen.On(themes.Dialog), all.W, all.H, all.H/4)
		middle.H -= max(taken-1, 0)
		w.drawDialog(pen, box, middle)
		return
	}
	w.drawFooter(pen, all.H-1, all.W)
	w.drawNotice(pen.On(themes.Dialog), all.W, all.H-2, all.H-5)
}

// panesCovered reports whether the top dialog hides all of the panes, which then need not be drawn.
func (w *Window) panesCovered() bool {
	top := w.dialogs.Top()
	if top == nil {
		return false
	}
	content, ok := top.Content().(interface{ TakesWindow() bool })
	return ok && content.TakesWindow()
}

// drawDialog draws the top dialog. One with content of its own stays in sight under those that are opened from it.
func (w *Window) drawDialog(pen widget.Pen, top *dialog.Box, area widget.Rect) {
	switch {
	case top.Content() != nil:
		w.backdrop = top
	case w.backdrop != nil && w.backdrop.IsOpen():
		w.backdrop.Draw(pen, area)
	}
	top.Draw(pen, area)
}

// drawNotice draws at most limit lines of the notice above the row bottom, and returns the number of rows used.
func (w *Window) drawNotice(pen widget.Pen, right, bottom, limit int) int {
	if w.notice.Text == "" {
		return 0
	}
	width := min(paint.Width(w.notice.Text), right-8, 100)
	rows := widget.Wrapped(w.notice.Role, w.notice.Text, width)
	rows = rows[:min(len(rows), limit)]
	frame := widget.Rect{X: right - width - 6, Y: bottom - len(rows) - 2, W: width + 4, H: len(rows) + 2}
	pen.Fill(frame)
	pen.Border(frame, w.notice.Role)
	for i, row := range rows {
		pen.Row(frame.X+2, frame.Y+1+i, width, row)
	}
	return frame.H
}

// runAction runs an action or, if it is disabled, shows the reason.
func (w *Window) runAction(a action.Action) {
	if why := a.DisabledReason(); why != "" {
		w.Say(themes.Warning, a.Name+": "+why)
		return
	}
	if isAlwaysOffered(a) {
		a.Do()
		return
	}
	w.CloseFullScreen()
	before := w.layout.focused
	a.Do()
	// A command such as Save is a break in the editing, but a step between the text and the graph is not.
	if a.Scope == action.Everywhere && w.layout.focused == before {
		w.layout.bottom.held = false
	}
}
