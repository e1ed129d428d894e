package graph

import (
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/ui/internal/graph/layout"
)

// Cells that one key press or wheel notch scrolls.
const (
	wheelRows   = 3
	stepColumns = 4
)

// MouseHandler handles the mouse. A click selects a node, a click on its glyph folds it, and the scroll bar and
// the wheel scroll. With Shift the wheel scrolls sideways.
func (p *Pane) MouseHandler() func(tview.MouseAction, *tcell.EventMouse, func(tview.Primitive)) (bool, tview.Primitive) {
	return p.WrapMouseHandler(func(action tview.MouseAction, event *tcell.EventMouse, setFocus func(tview.Primitive)) (bool, tview.Primitive) {
		x, y := event.Position()
		if !p.InRect(x, y) {
			return false, nil
		}
		right, down := 0, wheelRows
		if event.Modifiers()&tcell.ModShift != 0 {
			right, down = stepColumns, 0
		}
		switch action {
		case tview.MouseLeftDown:
			setFocus(p)
			p.click(x, y)
		case tview.MouseMove:
			if event.Buttons()&tcell.ButtonPrimary == 0 || !p.dragBar(x, y) {
				return false, nil
			}
		case tview.MouseScrollUp:
			p.scroll(-right, -down)
		case tview.MouseScrollDown:
			p.scroll(right, down)
		case tview.MouseScrollLeft:
			p.scroll(-stepColumns, 0)
		case tview.MouseScrollRight:
			p.scroll(stepColumns, 0)
		default:
			return false, nil
		}
		return true, nil
	})
}

func (p *Pane) click(x, y int) {
	v := p.view()
	row := y - v.y + p.top
	n, ok := p.grid.NodeAt(row)
	if p.dragBar(x, y) || !ok || y < v.y || y >= v.y+v.height {
		return
	}
	p.selectByUser(n.ID)
	if row == n.Y && x-v.x-p.origin(v) == n.X && p.cannotFold() == "" {
		p.toggleFold()
	}
}

// dragBar scrolls to the position under the mouse, and reports whether the mouse is on the scroll bar.
func (p *Pane) dragBar(x, y int) bool {
	v := p.view()
	hidden := p.grid.Height() - v.height
	if x != v.x+v.width || hidden <= 0 {
		return false
	}
	p.followed, p.top = "", min((y-v.y)*hidden/max(v.height-1, 1), hidden)
	return true
}

// selectNeighbour selects a neighbour, or the first node in view if none is selected.
func (p *Pane) selectNeighbour(by int) {
	if i := p.grid.Index(p.selected); i >= 0 {
		p.selectIndex(i + by)
		return
	}
	p.selectIndex(slices.IndexFunc(p.grid.Nodes, func(n layout.Node) bool { return n.Y >= p.top }))
}

func (p *Pane) selectIndex(i int) {
	if nodes := p.grid.Nodes; len(nodes) > 0 {
		p.selectByUser(nodes[max(min(i, len(nodes)-1), 0)].ID)
	}
}

func (p *Pane) selectByUser(id string) {
	p.selected, p.followed, p.edgeWalk = id, id, edgeWalk{}
	if p.OnSelect != nil {
		p.OnSelect(id)
	}
}
