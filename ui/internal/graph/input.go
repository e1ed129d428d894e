package graph

import (
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/ui/internal/graph/diagram"
)

// Cells that one key press or wheel notch scrolls.
const (
	wheelRows   = 3
	stepColumns = 4
)

// MouseHandler handles the mouse. A click selects a node or an edge, a click on a glyph folds its node, and the scroll bar and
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
	if p.dragBar(x, y) {
		return
	}
	column, row, _ := p.cellAt(x, y)
	if id, ok := p.NodeAt(x, y); ok {
		p.selectByUser(id)
		if b := p.laidOut().Box(id); b != nil && b.X == column && b.Y == row && p.cannotFold() == "" {
			p.toggleFold()
		}
	} else if edge, ok := p.EdgeAt(x, y); ok {
		p.selectByUser(edge.From)
		p.SelectEdge(edge)
	}
	p.followed = "" // What was clicked is in view, and must not move away before a second click.
}

// dragBar scrolls to the position under the mouse, and reports whether the mouse is on the scroll bar.
func (p *Pane) dragBar(x, y int) bool {
	v := p.view()
	hidden := p.laidOut().Height() - v.height
	if x != v.x+v.width || hidden <= 0 {
		return false
	}
	p.followed, p.pinned, p.top = "", false, min((y-v.y)*hidden/max(v.height-1, 1), hidden)
	return true
}

// selectNeighbour selects a neighbour, or the first node in view if none is selected.
func (p *Pane) selectNeighbour(by int) {
	d := p.laidOut()
	if b := d.Box(p.selected); b != nil {
		p.selectIndex(b.Index + by)
		return
	}
	p.selectIndex(slices.IndexFunc(d.Boxes, func(b *diagram.Box) bool { return b.Y >= p.top }))
}

func (p *Pane) selectIndex(i int) {
	if boxes := p.laidOut().Boxes; len(boxes) > 0 {
		p.selectByUser(boxes[max(min(i, len(boxes)-1), 0)].ID)
		p.pinned = false
	}
}

func (p *Pane) selectByUser(id string) {
	p.selected, p.followed, p.edgeWalk = id, id, edgeWalk{}
	if p.OnSelect != nil {
		p.OnSelect(id)
	}
}
