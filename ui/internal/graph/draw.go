package graph

import (
	"slices"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/graph/layout"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

// Draw draws the rows that are in view.
func (p *Pane) Draw(screen tcell.Screen) {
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
	if note, role := p.footer(width - 1); note != "" {
		paint.Text(screen, x+1, y+v.height, width-1, paint.Truncate(note, width-1), p.theme.Style(role))
	}
	p.adjustScroll(v)
	for row := range min(v.height, p.grid.Height()-p.top) {
		p.drawRow(screen, v, row)
	}
	p.drawScrollBar(screen, v)
}

func (p *Pane) whyEmpty() string {
	if p.stale {
		return "Fix the errors to see the graph."
	}
	return "No nodes yet."
}

func (p *Pane) drawRow(screen tcell.Screen, v view, row int) {
	owner, _ := p.grid.NodeAt(p.top + row)
	var shown layout.Marks = overlayMarks{p.overlay}
	node := p.overlay.statusOf(owner.Members)
	if p.showsPath() {
		shown, node = p.path, p.path.statusOf(owner.Members)
	}
	selected := p.grid.Index(owner.ID) == p.grid.Index(p.selected)
	chosen := p.edgeWalk.count > 0 && p.edgeWalk.chosen.Y == p.top+row
	origin := p.origin(v)
	var cutLeft, cutRight bool
	put := func(x int, text string, style tcell.Style) {
		x += origin
		for text != "" {
			cluster, cells := paint.First(text)
			switch {
			case x < 0:
				cutLeft = cutLeft || cluster != " "
			case x+cells > v.width:
				cutRight = cutRight || cluster != " "
			default:
				paint.Text(screen, v.x+x, v.y+row, cells, cluster, style)
			}
			text, x = text[len(cluster):], x+cells
		}
	}
	for _, piece := range p.grid.Row(p.top+row, shown) {
		if piece.Part == layout.Name && selected {
			put(piece.X-1, " "+piece.Text+" ", p.theme.Style(themes.Selection).Bold(true))
			continue
		}
		if chosen && (piece.Part == layout.Label || piece.Part == layout.Badge) {
			put(piece.X, piece.Text, p.theme.Style(themes.Selection).Underline(true))
			continue
		}
		if !p.showsPath() && slices.ContainsFunc(piece.Edges, p.overlay.untested) {
			put(piece.X-1, untestedMark+piece.Text, p.theme.Style(themes.Warning).Bold(true))
			continue
		}
		put(piece.X, piece.Text, p.style(piece, node.State))
		if piece.Part == layout.Glyph && p.problems[owner.ID] != "" {
			put(piece.X-1, "!", p.theme.Style(themes.Error))
		}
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
	_, role := state.appearance()
	switch {
	case p.showsPath() && (piece.Taken || piece.Part == layout.Status):
		return p.theme.Style(themes.Error).Bold(piece.Part != layout.Line)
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
