// Package widget has the small pieces that panes and dialogs are made of: styled rows, a pager, a list, clickable hints.
package widget

import (
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

// Span is text in one role.
type Span struct {
	Role themes.Role
	Text string
}

// Row is one row of the screen.
type Row []Span

// Styled is a row of one span.
func Styled(role themes.Role, text string) Row { return Row{{role, text}} }

// Add returns the row with one more span.
func (r Row) Add(role themes.Role, text string) Row { return append(r, Span{role, text}) }

// Width is the number of cells that the row needs.
func (r Row) Width() int {
	width := 0
	for _, span := range r {
		width += paint.Width(span.Text)
	}
	return width
}

// Wrapped is text as rows of at most width cells.
func Wrapped(role themes.Role, text string, width int) []Row {
	var rows []Row
	for _, line := range paint.Wrap(text, width) {
		rows = append(rows, Styled(role, line))
	}
	return rows
}

// Pad fills text up with spaces, or truncates it, to width cells.
func Pad(text string, width int) string {
	text = paint.Truncate(text, width)
	return text + strings.Repeat(" ", max(width-paint.Width(text), 0))
}

// Rect is a part of the screen.
type Rect struct{ X, Y, W, H int }

// RectOf takes the results of a primitive's GetRect.
func RectOf(x, y, w, h int) Rect { return Rect{x, y, w, h} }

// Has reports whether a cell lies in the rectangle.
func (r Rect) Has(x, y int) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// Inset is the rectangle less a margin on each side.
func (r Rect) Inset(x, y int) Rect { return Rect{r.X + x, r.Y + y, max(r.W-2*x, 0), max(r.H-2*y, 0)} }

// Pen draws on one ground, such as themes.Text or themes.Dialog.
type Pen struct {
	Screen tcell.Screen
	Theme  *themes.Theme
	Ground themes.Role
}

// On is the pen on another ground.
func (p Pen) On(ground themes.Role) Pen { return Pen{p.Screen, p.Theme, ground} }

// Fill blanks a rectangle.
func (p Pen) Fill(r Rect) { paint.Fill(p.Screen, r.X, r.Y, r.W, r.H, p.Theme.Style(p.Ground)) }

// Row draws a row, with an ellipsis where width ends it, and returns the cells it used.
func (p Pen) Row(x, y, width int, row Row) int {
	used := 0
	for _, span := range row {
		text := paint.Truncate(span.Text, width-used)
		used += paint.Text(p.Screen, x+used, y, width-used, text, p.Theme.On(span.Role, p.Ground))
	}
	return used
}

// Border draws a rounded border just inside r.
func (p Pen) Border(r Rect, role themes.Role) {
	line := strings.Repeat("─", max(r.W-2, 0))
	p.Row(r.X, r.Y, r.W, Styled(role, "╭"+line+"╮"))
	p.Upright(r.X, r.Y+1, r.H-2, role)
	p.Upright(r.X+r.W-1, r.Y+1, r.H-2, role)
	p.Row(r.X, r.Y+r.H-1, r.W, Styled(role, "╰"+line+"╯"))
}

// Upright draws a line down from x, y.
func (p Pen) Upright(x, y, height int, role themes.Role) {
	style := p.Theme.On(role, p.Ground)
	for row := range height {
		p.Screen.Put(x, y+row, "│", style)
	}
}
