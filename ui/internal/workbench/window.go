// Package workbench is the window: header, panes of tabs, footer and dialogs. It sends keys and the mouse
// to their place, and knows nothing of loops or runs: each side of the IDE adds its tabs and actions.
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

// typingPause is how long after a key in a text tab its user still counts as typing.
const typingPause = 15 * time.Second

// Window is the root primitive.
type Window struct {
	*tview.Box
	theme   *themes.Theme
	actions action.Table
	dialogs dialog.Stack
	layout  layout
	looks   *Looks

	title, alert func() widget.Row
	onAlert      func()
	notice       widget.Span
	typedAt      time.Time
	spots        widget.Spots
	captured     tview.Primitive // follows the mouse through a drag
}

// New makes a window with no tabs.
func New(looks *Looks) *Window {
	return &Window{Box: tview.NewBox(), theme: looks.theme, looks: looks, layout: layout{across: 0.56, down: 0.64}}
}

// SetHeader gives the header its left end, and its right end with what a click there does.
func (s *Window) SetHeader(title, alert func() widget.Row, onAlert func()) {
	s.title, s.alert, s.onAlert = title, alert, onAlert
}

// AddActions appends to the table of actions.
func (s *Window) AddActions(actions ...action.Action) { s.actions = append(s.actions, actions...) }

// Actions is the table of actions.
func (s *Window) Actions() action.Table { return s.actions }

// Open shows a dialog.
func (s *Window) Open(box *dialog.Box) { s.dialogs.Open(box) }

// Say shows a notice above the footer until the next key.
func (s *Window) Say(role themes.Role, text string) { s.notice = widget.Span{Role: role, Text: text} }

// Typing reports whether a dialog that opened now would take keys meant for something else.
func (s *Window) Typing() bool {
	return s.dialogs.Top() != nil || (s.layout.focused.TakesText && time.Since(s.typedAt) < typingPause)
}

// TypedSince reports whether the user has typed in a text tab after that time, and is still in one.
func (s *Window) TypedSince(then time.Time) bool {
	return s.layout.focused.TakesText && s.typedAt.After(then)
}

// Draw implements tview.Primitive.
func (s *Window) Draw(screen tcell.Screen) {
	pen := widget.Pen{Screen: screen, Theme: s.theme, Ground: themes.Text}
	all := widget.RectOf(s.GetRect())
	pen.Fill(all)
	screen.HideCursor()
	s.spots = nil
	if all.W < 30 || all.H < 10 {
		pen.Row(0, 0, all.W, widget.Styled(themes.Warning, "Enlarge the window"))
		return
	}
	alert := s.alert()
	left := max(all.W-alert.Width()-1, 0)
	title, cover := s.title(), s.layout.cover
	if cover != nil {
		title = cover.Title()
	}
	if brand := widget.Styled(themes.Accent, "loopdesk  "); cover != nil || brand.Width()+title.Width() <= left-2 {
		title = append(brand, title...)
	}
	pen.Row(1, 0, left-2, title)
	s.spots.Row(pen, left, 0, all.W-left, alert, s.onAlert)

	middle := all.Inset(0, 1)
	if cover == nil {
		s.layout.draw(pen, middle, &s.spots)
	} else if s.dialogs.Top() == nil {
		cover.Draw(pen, middle)
	}
	if box := s.dialogs.Top(); box != nil {
		// A notice takes its rows from the footer and the dialog, so that it hides no part of that.
		taken := s.drawNotice(pen.On(themes.Dialog), all.W, all.H, all.H/4)
		middle.H -= max(taken-1, 0)
		box.Draw(pen, middle)
		return
	}
	s.drawFooter(pen, all.H-1, all.W)
	s.drawNotice(pen.On(themes.Dialog), all.W, all.H-2, all.H-5)
}

// drawNotice shows at most limit lines of the notice above the row bottom, and returns the rows that it took.
func (s *Window) drawNotice(pen widget.Pen, right, bottom, limit int) int {
	if s.notice.Text == "" {
		return 0
	}
	width := min(paint.Width(s.notice.Text), right-8, 100)
	rows := widget.Wrapped(s.notice.Role, s.notice.Text, width)
	rows = rows[:min(len(rows), limit)]
	frame := widget.Rect{X: right - width - 6, Y: bottom - len(rows) - 2, W: width + 4, H: len(rows) + 2}
	pen.Fill(frame)
	pen.Border(frame, s.notice.Role)
	for i, row := range rows {
		pen.Row(frame.X+2, frame.Y+1+i, width, row)
	}
	return frame.H
}

// do carries an action out, or says why it is off.
func (s *Window) do(a action.Action) {
	if why := a.WhyOff(); why != "" {
		s.Say(themes.Warning, a.Name+": "+why)
		return
	}
	if !isStanding(a) {
		s.Uncover()
	}
	a.Do()
}
