package graph

// minHeightWithFooter is the height of the lowest pane that has a footer.
const minHeightWithFooter = 3

// view is the part of the screen that shows the drawing.
type view struct{ x, y, width, height int }

// view returns the area of the drawing. It leaves the last column for the scroll bar, and the last row for the
// footer.
func (p *Pane) view() view {
	x, y, width, height := p.GetInnerRect()
	if height >= minHeightWithFooter {
		height--
	}
	return view{x, y, max(width-1, 0), max(height, 0)}
}

// adjustScroll scrolls as little as is needed to show the followed node, and not past the edge of the drawing.
func (p *Pane) adjustScroll(v view) {
	d := p.laidOut()
	margin := min(2, (v.height-1)/4)
	if p.pinned {
		margin = 0
	}
	if b := d.Box(p.followed); b != nil {
		p.top = min(max(p.top, b.Bottom+margin-v.height), b.Top-margin)
		p.left = min(max(p.left, b.Right-v.width), b.Left)
	}
	if !p.pinned {
		p.top = max(min(p.top, d.Height()-v.height), 0)
	}
	p.left = max(min(p.left, d.Width()-v.width), 0)
}

func (p *Pane) scroll(right, down int) {
	v := p.view()
	p.adjustScroll(v)
	p.followed, p.pinned = "", false
	p.left += right
	p.top += down
	p.adjustScroll(v)
}
