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
		p.moveByRows(rows, event.Modifiers()&tcell.ModShift != 0)
	})
}

// moveByRows moves every cursor up or down the screen.
func (p *Pane) moveByRows(rows int, extend bool) {
	goals := p.goalColumns
	known := len(goals) == len(p.buffer.Carets())
	if !known {
		goals = make([]int, len(p.buffer.Carets()))
	}
	p.Do(func() {
		p.buffer.MoveEach(func(i int, caret editor.Caret) editor.Point {
			r, c := p.cellAtPoint(caret.Cursor)
			if !known {
				goals[i] = c.x
			}
			return p.pointAt(p.moveRows(r, rows), goals[i])
		}, extend)
	})
	p.goalColumns = goals
}

func (p *Pane) handleKey(event *tcell.EventKey) {
	b := p.buffer
	shift, byWord := event.Modifiers()&tcell.ModShift != 0, event.Modifiers()&(tcell.ModCtrl|tcell.ModAlt) != 0
	backward, forward, erase := b.Previous, b.Next, b.PreviousStop
	if byWord {
		backward, forward, erase = b.PreviousWord, b.NextWord, b.PreviousWord
	}
	switch key := event.Key(); key {
	case tcell.KeyRune:
		if !byWord {
			b.Type(event.Rune())
		}
	case tcell.KeyEnter:
		b.Newline()
	case tcell.KeyTab:
		if b.HasSelection() {
			b.Indent()
		} else {
			b.Insert("  ")
		}
	case tcell.KeyBacktab:
		b.Outdent()
	case tcell.KeyBackspace, tcell.KeyBackspace2:
		b.DeleteEach(erase)
	case tcell.KeyDelete:
		b.DeleteEach(forward)
	case tcell.KeyLeft, tcell.KeyRight:
		b.MoveEach(func(_ int, c editor.Caret) editor.Point {
			from, to := c.Bounds()
			switch leavesSelection := !shift && from != to; {
			case leavesSelection && key == tcell.KeyLeft:
				return from
			case leavesSelection:
				return to
			case key == tcell.KeyLeft:
				return backward(c.Cursor)
			}
			return forward(c.Cursor)
		}, shift)
	case tcell.KeyHome:
		b.MoveEach(func(_ int, c editor.Caret) editor.Point {
			if byWord {
				return editor.Point{}
			}
			return b.Home(c.Cursor)
		}, shift)
	case tcell.KeyEnd:
		b.MoveEach(func(_ int, c editor.Caret) editor.Point {
			if byWord {
				return editor.Point{Line: b.Len()}
			}
			return editor.Point{Line: c.Cursor.Line, Byte: len(b.Line(c.Cursor.Line))}
		}, shift)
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
		addsCursor := event.Modifiers()&(tcell.ModAlt|tcell.ModCtrl) != 0
		switch action {
		case tview.MouseLeftDown:
			focus(p)
			p.dragging = true
			if addsCursor {
				p.dragging = p.toggleCursor(point)
			} else {
				p.Do(func() { p.buffer.Move(point, event.Modifiers()&tcell.ModShift != 0) })
			}
		case tview.MouseMove:
			p.Do(func() { p.dragTo(point) })
		case tview.MouseLeftUp:
			p.dragging = false
		case tview.MouseLeftDoubleClick:
			if !addsCursor { // Two quick clicks that add cursors are reported as a double click too.
				p.Do(func() { p.buffer.Select(p.buffer.Word(point)) })
			}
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
