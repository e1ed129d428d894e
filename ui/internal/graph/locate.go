package graph

// NodeAt returns the node, fold or ghost at a place of the screen.
func (p *Pane) NodeAt(x, y int) (id string, ok bool) {
	row := y - p.view().y + p.top
	n, ok := p.grid.NodeAt(row)
	if !ok || !p.InRect(x, y) || n.Y != row {
		return "", false
	}
	return n.ID, true
}

// EdgeAt returns the edge whose wire or label is at a place of the screen.
func (p *Pane) EdgeAt(x, y int) (Edge, bool) {
	row := y - p.view().y + p.top
	n, _ := p.grid.NodeAt(row)
	for _, e := range n.Exits {
		if e.Y == row && p.InRect(x, y) {
			return Edge{e.From, e.Label, e.To}, true
		}
	}
	return Edge{}, false
}

// IsGhost reports whether edges lead to the id although no node has it.
func (p *Pane) IsGhost(id string) bool {
	for _, n := range p.grid.Nodes {
		for _, m := range n.Members {
			for _, e := range m.Edges {
				if e.To == id && id != "" {
					return p.grid.Index(id) < 0
				}
			}
		}
	}
	return false
}

// SelectedEdge returns the edge that the user has chosen, if any.
func (p *Pane) SelectedEdge() (Edge, bool) {
	e := p.edgeWalk.chosen
	return Edge{e.From, e.Label, e.To}, p.edgeWalk.count > 0
}

// SelectEdge selects the node that an edge leaves, and chooses the edge. It does not call OnSelect.
func (p *Pane) SelectEdge(edge Edge) {
	p.Select(edge.From)
	edges := p.edgesOut()
	for i, e := range edges {
		if e.Label == edge.Label && (edge.To == "" || e.To == edge.To) {
			p.edgeWalk = edgeWalk{chosen: e, place: i, count: len(edges)}
			return
		}
	}
}
