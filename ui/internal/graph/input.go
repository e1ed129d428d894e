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

// InputHandler moves the selection with Up, Down, Home and End, and scrolls
// with Left, Right, the page keys, and Shift with Up or Down.
func (p *Pane) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	return p.WrapInputHandler(func(event *tcell.EventKey, _ func(tview.Primitive)) {
		move := p.step
		if event.Modifiers()&tcell.ModShift != 0 {
			move = func(by int) { p.scroll(0, by) }
		}
		page := max(p.view().height-1, 1)
		switch event.Key() {
		case tcell.KeyUp:
			move(-1)
		case tcell.KeyDown:
			move(1)
		case tcell.KeyHome:
			p.pickAt(0)
		case tcell.KeyEnd:
			p.pickAt(len(p.grid.Nodes) - 1)
		case tcell.KeyLeft:
			p.scroll(-stepColumns, 0)
		case tcell.KeyRight:
			p.scroll(stepColumns, 0)
		case tcell.KeyPgUp:
			p.scroll(0, -page)
		case tcell.KeyPgDn:
			p.scroll(0, page)
		default:
		}
	})
}

// MouseHandler selects on a click and scrolls on the wheel, sideways with Shift.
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
			p.click(y)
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

func (p *Pane) click(y int) {
	v := p.view()
	if id, ok := p.grid.NodeAt(y - v.y + p.top); ok && y >= v.y && y < v.y+v.height {
		p.pick(id)
	}
}

// step selects a neighbour, or the first node in view if none is selected.
func (p *Pane) step(by int) {
	if i := p.index(p.selected); i >= 0 {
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
	p.selected, p.followed = id, id
	if p.OnSelect != nil {
		p.OnSelect(id)
	}
}
