package code

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/editor"
)

const wheelRows = 3

// InputHandler handles typing and cursor movement. Other commands are methods of Pane, which the caller binds to keys.
func (p *Pane) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	return p.WrapInputHandler(func(event *tcell.EventKey, _ func(tview.Primitive)) {
		_, _, _, height := p.textArea()
		rows := map[tcell.Key]int{tcell.KeyUp: -1, tcell.KeyDown: 1, tcell.KeyPgUp: -height, tcell.KeyPgDn: height}[event.Key()]
		if rows == 0 {
			p.Do(func() { p.handleKey(event) })
			return
		}
		r, c := p.cursorCell()
		goal := p.goalColumn
		if goal < 0 {
			goal = c.x
		}
		p.Do(func() { p.buffer.Move(p.pointAt(p.moveRows(r, rows), goal), event.Modifiers()&tcell.ModShift != 0) })
		p.goalColumn = goal
	})
}

func (p *Pane) handleKey(event *tcell.EventKey) {
	b := p.buffer
	shift, byWord := event.Modifiers()&tcell.ModShift != 0, event.Modifiers()&(tcell.ModCtrl|tcell.ModAlt) != 0
	cursor := b.Cursor()
	backward, forward := b.Previous, b.Next
	home, end := b.Home(cursor), editor.Point{Line: cursor.Line, Byte: len(b.Line(cursor.Line))}
	if byWord {
		backward, forward, home, end = b.PreviousWord, b.NextWord, editor.Point{}, editor.Point{Line: b.Len()}
	}
	from, to := b.Selection()
	switch event.Key() {
	case tcell.KeyRune:
		if !byWord {
			b.Type(event.Rune())
		}
	case tcell.KeyEnter:
		b.Newline()
	case tcell.KeyTab:
		if from == to {
			b.Insert("  ")
		} else {
			b.Indent()
		}
	case tcell.KeyBacktab:
		b.Outdent()
	case tcell.KeyBackspace, tcell.KeyBackspace2:
		b.Delete(backward(cursor))
	case tcell.KeyDelete:
		b.Delete(forward(cursor))
	case tcell.KeyLeft:
		if shift || from == to {
			from = backward(cursor)
		}
		b.Move(from, shift)
	case tcell.KeyRight:
		if shift || from == to {
			to = forward(cursor)
		}
		b.Move(to, shift)
	case tcell.KeyHome:
		b.Move(home, shift)
	case tcell.KeyEnd:
		b.Move(end, shift)
	default:
	}
}

// MouseHandler handles clicks, drags and the wheel.
func (p *Pane) MouseHandler() func(tview.MouseAction, *tcell.EventMouse, func(tview.Primitive)) (bool, tview.Primitive) {
	return p.WrapMouseHandler(func(action tview.MouseAction, event *tcell.EventMouse, focus func(tview.Primitive)) (bool, tview.Primitive) {
		x, y := event.Position()
		if !p.dragging && (!p.InRect(x, y) || action == tview.MouseMove) {
			return false, nil
		}
		left, top, _, _ := p.textArea()
		point := p.pointAt(p.moveRows(p.top, y-top), x-left+p.left)
		switch action {
		case tview.MouseLeftDown:
			focus(p)
			p.dragging = true
			p.Do(func() { p.buffer.Move(point, event.Modifiers()&tcell.ModShift != 0) })
		case tview.MouseMove:
			p.Do(func() { p.buffer.Move(point, true) })
		case tview.MouseLeftUp:
			p.dragging = false
		case tview.MouseLeftDoubleClick:
			p.Do(func() { p.buffer.Select(p.buffer.Word(point)) })
		case tview.MouseScrollUp:
			p.top, p.followCursor = p.moveRows(p.top, -wheelRows), false
		case tview.MouseScrollDown:
			p.top, p.followCursor = p.moveRows(p.top, wheelRows), false
		default:
		}
		if p.dragging {
			return true, p
		}
		return true, nil
	})
}
