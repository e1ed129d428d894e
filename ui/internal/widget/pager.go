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
	width  int // that rows were rendered for
	top    int
}

// Set gives the pager its content, keeping the place. Render is called once for each width.
func (p *Pager) Set(render func(width int) []Row) { p.render, p.width = render, -1 }

// Rewind goes back to the first row.
func (p *Pager) Rewind() { p.top = 0 }

// Scroll moves by rows, down if they are positive.
func (p *Pager) Scroll(rows int) { p.top += rows }

// Height is the number of rows that the content needs at a width.
func (p *Pager) Height(width int) int {
	if p.render != nil && p.width != width {
		p.rows, p.width = p.render(width), width
	}
	return len(p.rows)
}

// Draw shows the content in area, with a scroll bar just right of it if there is more.
func (p *Pager) Draw(pen Pen, area Rect) {
	total := p.Height(area.W)
	p.area, p.top = area, max(min(p.top, total-area.H), 0)
	for i := range min(area.H, total-p.top) {
		pen.Row(area.X, area.Y+i, area.W, p.rows[p.top+i])
	}
	if total > area.H && area.H > 0 {
		thumb := max(area.H*area.H/total, 1)
		pen.Upright(area.X+area.W, area.Y, area.H, themes.Border)
		for i := range thumb {
			pen.Row(area.X+area.W, area.Y+i+p.top*(area.H-thumb)/(total-area.H), 1, Styled(themes.Accent, "┃"))
		}
	}
}

// Key scrolls, and reports whether the key was one for that.
func (p *Pager) Key(event *tcell.EventKey) bool {
	by := distance(event, p.area.H, len(p.rows))
	p.top += by
	return by != 0
}

// Mouse scrolls by the wheel, and reports whether it did.
func (p *Pager) Mouse(what tview.MouseAction, x, y int) bool {
	if !p.area.Has(x, y) {
		return false
	}
	p.top += 3 * wheel(what)
	return wheel(what) != 0
}

// distance is how many rows a key moves.
func distance(event *tcell.EventKey, page, all int) int {
	page = max(page-1, 1)
	return map[tcell.Key]int{
		tcell.KeyUp: -1, tcell.KeyDown: 1, tcell.KeyPgUp: -page, tcell.KeyPgDn: page, tcell.KeyHome: -all, tcell.KeyEnd: all,
	}[event.Key()]
}

func wheel(what tview.MouseAction) int {
	return map[tview.MouseAction]int{tview.MouseScrollUp: -1, tview.MouseScrollDown: 1}[what]
}
