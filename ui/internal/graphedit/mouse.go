package graphedit

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/ui/internal/graph"
)

// spot is what lies at a place of the graph: a node, an edge, or nothing.
type spot struct {
	node string
	edge graph.Edge
}

// mouseState follows the left button from one event to the next.
type mouseState struct {
	pressed, pressedBefore spot
	held                   bool // the button went down on a node or an edge, and is still down
	hint                   string
}

func (e *Editor) spotAt(x, y int) spot {
	if id, ok := e.pane.NodeAt(x, y); ok {
		return spot{node: id}
	}
	if edge, ok := e.pane.EdgeAt(x, y); ok {
		return spot{edge: edge}
	}
	return spot{}
}

// Mouse handles the mouse events that edit, and reports whether it did. The others are left to the pane.
func (e *Editor) Mouse(what tview.MouseAction, event *tcell.EventMouse) bool {
	x, y := event.Position()
	at := e.spotAt(x, y)
	switch {
	case what == tview.MouseRightDown:
		e.window.ShowTab(e.scope)
		e.whenIdle(func() {
			e.selectSpot(at)
			e.openMenu(x, y)
		})
	case what == tview.MouseLeftDown && e.choosing != nil && at.node != "":
		e.mouse = mouseState{}
		e.takeTarget(target{name: at.node})
	case what == tview.MouseLeftDown:
		e.mouse = mouseState{pressed: at, pressedBefore: e.mouse.pressed, held: at != spot{} && e.choosing == nil}
		return false
	case what == tview.MouseMove && e.mouse.held:
		e.mouse.hint = e.dragHint(at)
	case what == tview.MouseLeftUp && e.mouse.held:
		dragged := e.mouse.hint != ""
		e.mouse.held, e.mouse.hint = false, ""
		if dragged {
			e.drop(at)
		}
	// tview reports any two quick clicks as a double click, even if they are far apart.
	case what == tview.MouseLeftDoubleClick && at != spot{} && at == e.mouse.pressed && at == e.mouse.pressedBefore:
		e.whenIdle(func() { e.open(at) })
	default:
		return false
	}
	return true
}

// Dragging reports whether the pane must get the mouse's events even when the pointer leaves it.
func (e *Editor) Dragging() bool { return e.mouse.held }

func (e *Editor) selectSpot(at spot) {
	e.pane.Select("")
	switch {
	case at.node != "":
		e.files.SelectNode(at.node)
	case at.edge.From != "":
		e.files.SelectNode(at.edge.From)
		e.pane.SelectEdge(at.edge)
	}
}

// open does what a double click means.
func (e *Editor) open(at spot) {
	e.selectSpot(at)
	switch {
	case at.node == "":
		e.chooseNewTarget(at.edge)
	case e.pane.IsGhost(at.node):
		e.addNode()
	case e.needsNode() == "":
		e.editFields()
	}
}

// dragHint says what letting go would do. It is empty until the pointer has left the place where it was pressed.
func (e *Editor) dragHint(at spot) string {
	from := e.mouse.pressed
	if at == from && e.mouse.hint == "" || e.pane.IsGhost(from.node) {
		return ""
	}
	start := "New edge " + from.node + " → "
	if from.node == "" {
		start = from.edge.Label + " → "
	}
	if at.node == "" || at == from {
		return start + "… drop it on a node"
	}
	return start + at.node
}

// drop ends a drag: from a node it adds an edge, and from an edge it leads that edge elsewhere.
func (e *Editor) drop(at spot) {
	from := e.mouse.pressed
	e.mouse = mouseState{}
	if at.node == "" || at == from {
		return
	}
	e.whenIdle(func() {
		if from.node != "" {
			e.addEdge(from.node, at.node)
		} else {
			e.connect(redirecting(from.edge), at.node)
		}
	})
}
