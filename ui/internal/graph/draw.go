package graph

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/graph/layout"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

// Draw draws the rows that are in view.
func (p *Pane) Draw(screen tcell.Screen) {
	p.DrawForSubclass(screen, p)
	x, y, width, height := p.GetInnerRect()
	if width < 2 || height < 1 {
		return
	}
	paint.Fill(screen, x, y, width, height, p.theme.Style(themes.Text))
	v := p.view()
	if len(p.grid.Nodes) == 0 {
		paint.Text(screen, x+1, y, width-1, paint.Truncate(p.whyEmpty(), width-1), p.theme.Style(themes.Dim))
		return
	}
	if p.stale {
		hint := paint.Truncate("! Text has errors; last good graph", width-1)
		paint.Text(screen, x+1, y+v.height, width-1, hint, p.theme.Style(themes.Warning))
	}
	p.settle(v)
	for row := range min(v.height, p.grid.Height()-p.top) {
		p.drawRow(screen, v, row)
	}
	p.drawScrollBar(screen, v)
}

func (p *Pane) whyEmpty() string {
	if p.stale {
		return "Mend the errors to see the graph."
	}
	return "No nodes yet."
}

func (p *Pane) drawRow(screen tcell.Screen, v view, row int) {
	id, _ := p.grid.NodeAt(p.top + row)
	node := p.overlay.Nodes[id]
	// A graph that is narrower than the pane stands in its middle.
	origin := max(v.width-p.grid.Width, 0)/2 - p.left
	var cutLeft, cutRight bool
	put := func(x int, text string, style tcell.Style) {
		x += origin
		for g := uniseg.NewGraphemes(text); g.Next(); x += g.Width() {
			switch {
			case x < 0:
				cutLeft = cutLeft || g.Str() != " "
			case x+g.Width() > v.width:
				cutRight = cutRight || g.Str() != " "
			default:
				paint.Text(screen, v.x+x, v.y+row, g.Width(), g.Str(), style)
			}
		}
	}
	for _, piece := range p.grid.Row(p.top+row, marks{p.overlay}) {
		if piece.Part == layout.Name && id == p.selected {
			put(piece.X-1, " "+piece.Text+" ", p.theme.Style(themes.Selection).Bold(true))
			continue
		}
		put(piece.X, piece.Text, p.style(piece, node.State))
		if piece.Part == layout.Glyph && node.Breakpoint {
			put(piece.X-1, "●", p.theme.Style(themes.Error))
		}
	}
	if cutLeft {
		paint.Text(screen, v.x, v.y+row, 1, "‹", p.theme.Style(themes.Dim))
	}
	if cutRight {
		paint.Text(screen, v.x+v.width, v.y+row, 1, "›", p.theme.Style(themes.Dim))
	}
}

func (p *Pane) style(piece layout.Piece, state State) tcell.Style {
	_, role := state.look()
	switch {
	case piece.Taken:
		return p.theme.Style(themes.Accent).Bold(piece.Part != layout.Line)
	case piece.Part == layout.Glyph:
		return p.theme.Style(role)
	case piece.Part == layout.Name && state.current():
		return p.theme.Style(role).Bold(true)
	case piece.Part == layout.Name:
		return p.theme.Style(themes.Text).Bold(true)
	case piece.Part == layout.Status && state.current():
		return p.theme.Style(role)
	case piece.Part == layout.Label:
		return p.theme.Style(themes.Text)
	}
	return p.theme.Style(themes.Dim)
}

func (p *Pane) drawScrollBar(screen tcell.Screen, v view) {
	hidden := p.grid.Height() - v.height
	if hidden <= 0 || v.height == 0 {
		return
	}
	size := max(v.height*v.height/p.grid.Height(), 1)
	start := p.top * (v.height - size) / hidden
	for row := start; row < start+size; row++ {
		paint.Text(screen, v.x+v.width, v.y+row, 1, "▐", p.theme.Style(themes.Border))
	}
}
