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

// MouseHandler selects on a click, folds on a click at a glyph, and scrolls by the bar and the wheel, sideways with Shift.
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
	p.pick(n.ID)
	if row == n.Y && x-v.x-p.origin(v) == n.X && p.cannotFold() == "" {
		p.toggleFold()
	}
}

// dragBar scrolls to the place on the scroll bar, and reports whether there is one.
func (p *Pane) dragBar(x, y int) bool {
	v := p.view()
	hidden := p.grid.Height() - v.height
	if x != v.x+v.width || hidden <= 0 {
		return false
	}
	p.followed, p.top = "", min((y-v.y)*hidden/max(v.height-1, 1), hidden)
	return true
}

// step selects a neighbour, or the first node in view if none is selected.
func (p *Pane) step(by int) {
	if i := p.grid.Index(p.selected); i >= 0 {
		p.pickAt(i + by)
		return
	}
	p.pickAt(slices.IndexFunc(p.grid.Nodes, func(n layout.Node) bool { return n.Y >= p.top }))
}

func (p *Pane) pickAt(i int) {
	if nodes := p.grid.Nodes; len(nodes) > 0 {
		p.pick(nodes[max(min(i, len(nodes)-1), 0)].ID)
	}
}

func (p *Pane) pick(id string) {
	p.selected, p.followed, p.travel = id, id, travel{}
	if p.OnSelect != nil {
		p.OnSelect(id)
	}
}
