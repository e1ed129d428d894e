package graph

import "github.com/loopdesk/loopdesk/themes"

// view is the part of the screen that shows the grid.
type view struct{ x, y, width, height int }

// view returns the area of the grid. It leaves the last column for the scroll bar, and the last row for the
// footer if there is one.
func (p *Pane) view() view {
	x, y, width, height := p.GetInnerRect()
	if note, _ := p.footer(width); note != "" {
		height--
	}
	return view{x, y, max(width-1, 0), max(height, 0)}
}

// footer returns the text of the last row, or "" if there is none.
func (p *Pane) footer(width int) (string, themes.Role) {
	switch {
	case p.hint != "":
		return p.hint, themes.Accent
	case p.stale:
		return "! Text has errors; last good graph", themes.Warning
	case p.edgeWalk.count > 0:
		return p.edgeWalk.text(), themes.Accent
	case p.overlay.Caption != "" && !p.showsPath():
		return p.overlay.Caption, themes.Dim
	case len(p.overlay.Untested) > 0 && !p.showsPath():
		return untestedMark + " marks an edge that no test took", themes.Warning
	}
	return p.path.text(width), themes.Error
}

// origin is the view's column at which the grid starts. A narrow graph stands in the middle.
func (p *Pane) origin(v view) int { return max(v.width-p.grid.Width, 0)/2 - p.left }

// adjustScroll scrolls as little as is needed to show the followed node, and never past the edge of the grid.
func (p *Pane) adjustScroll(v view) {
	if i := p.grid.Index(p.followed); i >= 0 {
		n := p.grid.Nodes[i]
		p.top = min(max(p.top, n.Bottom+2-v.height), n.Y-min(2, (v.height-1)/2))
		p.left = min(max(p.left, n.X+n.Width-v.width), n.X-1)
	}
	p.top = max(min(p.top, p.grid.Height()-v.height), 0)
	p.left = max(min(p.left, p.grid.Width-v.width), 0)
}

func (p *Pane) scroll(right, down int) {
	v := p.view()
	p.adjustScroll(v)
	p.followed = ""
	p.left += right
	p.top += down
	p.adjustScroll(v)
}
