package code

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/editor"
)

const wheelStep = 3

// InputHandler handles typing and motion. Named commands are methods, for the shell to bind.
func (p *Pane) InputHandler() func(*tcell.EventKey, func(tview.Primitive)) {
	return p.WrapInputHandler(func(event *tcell.EventKey, _ func(tview.Primitive)) {
		_, _, _, height := p.area()
		rows := map[tcell.Key]int{tcell.KeyUp: -1, tcell.KeyDown: 1, tcell.KeyPgUp: -height, tcell.KeyPgDn: height}[event.Key()]
		if rows == 0 {
			p.Do(func() { p.key(event) })
			return
		}
		r, c := p.cursorCell()
		goal := p.goal
		if goal < 0 {
			goal = c.x
		}
		p.Do(func() { p.buffer.Move(p.pointAt(p.step(r, rows), goal), event.Modifiers()&tcell.ModShift != 0) })
		p.goal = goal
	})
}

func (p *Pane) key(event *tcell.EventKey) {
	b := p.buffer
	shift, far := event.Modifiers()&tcell.ModShift != 0, event.Modifiers()&(tcell.ModCtrl|tcell.ModAlt) != 0
	cursor := b.Cursor()
	back, on := b.Previous, b.Next
	home, end := b.Home(cursor), editor.Point{Line: cursor.Line, Byte: len(b.Line(cursor.Line))}
	if far {
		back, on, home, end = b.PreviousWord, b.NextWord, editor.Point{}, editor.Point{Line: b.Len()}
	}
	from, to := b.Selection()
	switch event.Key() {
	case tcell.KeyRune:
		if !far {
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
		b.Delete(back(cursor))
	case tcell.KeyDelete:
		b.Delete(on(cursor))
	case tcell.KeyLeft:
		if shift || from == to {
			from = back(cursor)
		}
		b.Move(from, shift)
	case tcell.KeyRight:
		if shift || from == to {
			to = on(cursor)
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
		left, top, _, _ := p.area()
		point := p.pointAt(p.step(p.top, y-top), x-left+p.left)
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
			p.top, p.follow = p.step(p.top, -wheelStep), false
		case tview.MouseScrollDown:
			p.top, p.follow = p.step(p.top, wheelStep), false
		default:
		}
		if p.dragging {
			return true, p
		}
		return true, nil
	})
}
