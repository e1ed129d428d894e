package widget

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
)

// Keys adapts a plain function to a primitive's InputHandler.
func Keys(handle func(*tcell.EventKey)) func(*tcell.EventKey, func(tview.Primitive)) {
	return func(event *tcell.EventKey, _ func(tview.Primitive)) { handle(event) }
}

// MouseHandler is the type of a primitive's mouse handler.
type MouseHandler = func(tview.MouseAction, *tcell.EventMouse, func(tview.Primitive)) (bool, tview.Primitive)

// Mouse adapts a plain function to a primitive's MouseHandler.
func Mouse(handle func(what tview.MouseAction, x, y int)) MouseHandler {
	return func(what tview.MouseAction, event *tcell.EventMouse, _ func(tview.Primitive)) (bool, tview.Primitive) {
		x, y := event.Position()
		handle(what, x, y)
		return true, nil
	}
}
