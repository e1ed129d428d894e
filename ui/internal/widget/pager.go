package widget

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
)

// Pager scrolls through rows.
type Pager struct {
	render func(width int) []Row
	rows   []Row
	area   Rect
	width  int // the width that rows were rendered for
	top    int
}

// Set replaces the content and keeps the scroll position. The pager calls render again whenever its width changes.
func (p *Pager) Set(render func(width int) []Row) { p.render, p.width = render, -1 }

// ScrollToTop scrolls to the first row.
func (p *Pager) ScrollToTop() { p.top = 0 }

// Scroll scrolls down by a number of rows, or up if the number is negative.
func (p *Pager) Scroll(rows int) { p.top += rows }

// Height returns the number of rows that the content needs at a width.
func (p *Pager) Height(width int) int {
	if p.render != nil && p.width != width {
		p.rows, p.width = p.render(width), width
	}
	return len(p.rows)
}

// Draw draws the content in area. If it does not fit, a scroll bar is drawn just to the right of area.
func (p *Pager) Draw(pen Pen, area Rect) {
	total := p.Height(area.W)
	p.area, p.top = area, max(min(p.top, total-area.H), 0)
	for i := range min(area.H, total-p.top) {
		pen.Row(area.X, area.Y+i, area.W, p.rows[p.top+i])
	}
	if total > area.H && area.H > 0 {
		thumb := max(area.H*area.H/total, 1)
		pen.VerticalLine(area.X+area.W, area.Y, area.H, themes.Border)
		for i := range thumb {
			pen.Row(area.X+area.W, area.Y+i+p.top*(area.H-thumb)/(total-area.H), 1, Styled(themes.Accent, "┃"))
		}
	}
}

// Key scrolls, and reports whether it handled the key.
func (p *Pager) Key(event *tcell.EventKey) bool {
	by := rowsForKey(event, p.area.H, len(p.rows))
	p.top += by
	return by != 0
}

// Mouse scrolls by the wheel, and reports whether it did.
func (p *Pager) Mouse(what tview.MouseAction, x, y int) bool {
	if !p.area.Contains(x, y) {
		return false
	}
	p.top += 3 * wheelDirection(what)
	return wheelDirection(what) != 0
}

// rowsForKey returns the number of rows by which a key moves, which is negative for up.
func rowsForKey(event *tcell.EventKey, page, all int) int {
	page = max(page-1, 1)
	return map[tcell.Key]int{
		tcell.KeyUp: -1, tcell.KeyDown: 1, tcell.KeyPgUp: -page, tcell.KeyPgDn: page, tcell.KeyHome: -all, tcell.KeyEnd: all,
	}[event.Key()]
}

func wheelDirection(what tview.MouseAction) int {
	return map[tview.MouseAction]int{tview.MouseScrollUp: -1, tview.MouseScrollDown: 1}[what]
}
