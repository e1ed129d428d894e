package widget

import (
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

// Pen draws on one background, such as themes.Text or themes.Dialog.
type Pen struct {
	Screen     tcell.Screen
	Theme      *themes.Theme
	Background themes.Role
}

// On returns a copy of the pen that draws on another background.
func (p Pen) On(background themes.Role) Pen { return Pen{p.Screen, p.Theme, background} }

// Fill blanks a rectangle.
func (p Pen) Fill(r Rect) { paint.Fill(p.Screen, r.X, r.Y, r.W, r.H, p.Theme.Style(p.Background)) }

// Row draws a row, truncated with an ellipsis if it is wider than width, and returns the number of cells used.
func (p Pen) Row(x, y, width int, row Row) int {
	used := 0
	for _, span := range row {
		text := paint.Truncate(span.Text, width-used)
		used += paint.Text(p.Screen, x+used, y, width-used, text, p.Theme.On(span.Role, p.Background))
	}
	return used
}

// Border draws a rounded border just inside r.
func (p Pen) Border(r Rect, role themes.Role) {
	line := strings.Repeat("─", max(r.W-2, 0))
	p.Row(r.X, r.Y, r.W, Styled(role, "╭"+line+"╮"))
	p.VerticalLine(r.X, r.Y+1, r.H-2, role)
	p.VerticalLine(r.X+r.W-1, r.Y+1, r.H-2, role)
	p.Row(r.X, r.Y+r.H-1, r.W, Styled(role, "╰"+line+"╯"))
}

// VerticalLine draws a vertical line down from x, y.
func (p Pen) VerticalLine(x, y, height int, role themes.Role) {
	style := p.Theme.On(role, p.Background)
	for row := range height {
		p.Screen.Put(x, y+row, "│", style)
	}
}

// Paragraph draws rows from the top of area, as many as fit.
func (p Pen) Paragraph(area Rect, rows []Row) {
	for i, row := range rows[:max(min(len(rows), area.H), 0)] {
		p.Row(area.X, area.Y+i, area.W, row)
	}
}

// Placeholder draws the message that an empty tab shows.
func (p Pen) Placeholder(area Rect, role themes.Role, text string) {
	p.Paragraph(area.Inset(2, 1), Wrapped(role, text, area.W-4))
}
