package graph

import (
	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/graph/diagram"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

// Draw draws the rows that are in view.
func (p *Pane) Draw(screen tcell.Screen) {
	x, y, width, height := p.GetInnerRect()
	if width < 2 || height < 1 {
		return
	}
	paint.Fill(screen, x, y, width, height, p.theme.Style(themes.Text))
	v, d := p.view(), p.laidOut()
	if len(d.Boxes) == 0 {
		paint.Text(screen, x+1, y, width-1, paint.Truncate(p.whyEmpty(), width-1), p.theme.Style(themes.Dim))
		if p.hint != "" {
			p.drawFooter(screen, v, nil)
		}
		return
	}
	p.adjustScroll(v)
	cutLeft := map[int]bool{}
	put := func(x, y int, text string, ink diagram.Ink) {
		if row := y - p.top; row >= 0 && row < v.height {
			cutLeft[row] = p.put(screen, v, x-p.left, row, text, ink) || cutLeft[row]
		}
	}
	d.Paint(p.top, p.top+v.height, p.look(), put)
	unnamed := d.NameLeavingWires(p.top, p.top+v.height, p.left+v.width, put)
	for row, cut := range cutLeft {
		if cut {
			paint.Text(screen, v.x, v.y+row, 1, "‹", p.theme.Style(themes.Dim))
		}
	}
	p.drawFooter(screen, v, unnamed)
	p.drawScrollBar(screen, v, d.Height())
}

func (p *Pane) whyEmpty() string {
	if p.stale {
		return "Fix the errors to see the graph."
	}
	return "No nodes yet."
}

// put draws the part of a text that is in view. It marks a cut at the right, and reports one at the left.
func (p *Pane) put(screen tcell.Screen, v view, x, row int, text string, ink diagram.Ink) (cutLeft bool) {
	style := p.theme.Style(ink.Role)
	if ink.Bold || ink.Role == themes.Error { // Without colours Error is bold, and an edge in it would seem taken.
		style = style.Bold(ink.Bold)
	}
	for text != "" {
		cluster, cells := paint.First(text)
		switch {
		case x < 0:
			cutLeft = cutLeft || cluster != " "
		case x+cells <= v.width:
			paint.Text(screen, v.x+x, v.y+row, cells, cluster, style)
		case cluster != " ":
			paint.Text(screen, v.x+v.width, v.y+row, 1, "›", p.theme.Style(themes.Dim))
		}
		text, x = text[len(cluster):], x+cells
	}
	return cutLeft
}

// look returns what is shown on top of the drawing: the way to a problem, or else the run.
func (p *Pane) look() diagram.Look {
	look := diagram.Look{Node: p.nodeLook, Taken: p.overlay.taken, Untested: p.overlay.untested, Chosen: p.edgeWalk.chosen}
	if p.showsPath() {
		look.Taken, look.Untested, look.ToProblem = p.path.taken, nil, true
	}
	return look
}

func (p *Pane) nodeLook(n *diagram.Node) diagram.NodeLook {
	status := p.overlay.statusOf(n.Members)
	if p.showsPath() {
		status = p.path.statusOf(n.Members)
	}
	look := diagram.NodeLook{
		Current: status.State.current(), Status: status.text(), Figures: status.Figures,
		Selected: n == p.selectedNode(), Breakpoint: status.Breakpoint,
	}
	look.Glyph, look.Role = status.State.appearance()
	for _, m := range n.Members {
		switch severity := p.problems[m.ID]; {
		case severity == loop.Error:
			look.Problem, look.ProblemIn = "! error", themes.Error
		case severity == loop.Warning && look.Problem == "":
			look.Problem, look.ProblemIn = "! warning", themes.Warning
		}
	}
	return look
}

func (p *Pane) drawScrollBar(screen tcell.Screen, v view, rows int) {
	hidden := max(rows-v.height, p.top)
	if hidden <= 0 || v.height == 0 {
		return
	}
	size := max(v.height*v.height/(v.height+hidden), 1)
	start := max(p.top, 0) * (v.height - size) / hidden
	for row := start; row < start+size; row++ {
		paint.Text(screen, v.x+v.width, v.y+row, 1, "▐", p.theme.Style(themes.Border))
	}
}
