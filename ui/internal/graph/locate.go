package graph

// cellAt returns the cell of the drawing at a place of the screen, and whether that place shows the drawing.
func (p *Pane) cellAt(x, y int) (column, row int, ok bool) {
	v := p.view()
	p.laidOut()
	x, y = x-v.x, y-v.y
	return x + p.left, y + p.top, x >= 0 && x < v.width && y >= 0 && y < v.height
}

// NodeAt returns the node, fold or ghost at a place of the screen.
func (p *Pane) NodeAt(x, y int) (id string, ok bool) {
	column, row, ok := p.cellAt(x, y)
	if b := p.laidOut().BoxAt(column, row); ok && b != nil {
		return b.ID, true
	}
	return "", false
}

// EdgeAt returns the edge whose wire or label is at a place of the screen.
func (p *Pane) EdgeAt(x, y int) (Edge, bool) {
	column, row, ok := p.cellAt(x, y)
	if !ok {
		return Edge{}, false
	}
	return p.laidOut().EdgeAt(column, row)
}

// IsGhost reports whether edges lead to the id although no node has it.
func (p *Pane) IsGhost(id string) bool {
	n := p.drawing.plan.Node(id)
	return n != nil && n.Ghost
}

// SelectedEdge returns the edge that the user has chosen, if any.
func (p *Pane) SelectedEdge() (Edge, bool) {
	return p.edgeWalk.chosen, p.edgeWalk.count > 0
}

// SelectEdge selects the node that an edge leaves, and chooses the edge. It does not call OnSelect.
func (p *Pane) SelectEdge(edge Edge) {
	p.Select(edge.From)
	edges := p.edgesOut()
	for i, e := range edges {
		if e.From == edge.From && e.Label == edge.Label && (edge.To == "" || e.To == edge.To) {
			p.edgeWalk = edgeWalk{chosen: e, place: i, count: len(edges)}
			return
		}
	}
}
