package edit

import (
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
	"github.com/loopdesk/loopdesk/ui/internal/graphedit"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// graphView is the Graph tab. It wraps the graph pane to highlight the path of the current problem, and to edit the loop.
type graphView struct {
	*graph.Pane
	workspace *Workspace
}

func (g graphView) Draw(screen tcell.Screen) {
	g.workspace.updateRehearsalOverlay()
	// Following a path in the graph moves the cursor off its problem, so keep the path while the graph has the focus.
	if path := g.workspace.problemPath(); path != nil || !g.HasFocus() {
		g.SetPath(path)
	}
	g.SetHint(g.workspace.graphEditor.Hint())
	g.Pane.Draw(screen)
	if w := g.workspace; w.compiled != nil && len(w.compiled.Nodes) == 0 {
		pen, area := widget.Pen{Screen: screen, Theme: w.theme, Background: themes.Text}, widget.RectOf(g.GetRect())
		pen.Fill(area)
		pen.Placeholder(area, themes.Dim, graphedit.EmptyText)
	}
}

func (g graphView) MouseHandler() widget.MouseHandler {
	return func(what tview.MouseAction, event *tcell.EventMouse, focus func(tview.Primitive)) (handled bool, capture tview.Primitive) {
		editor := g.workspace.graphEditor
		handled = editor.Mouse(what, event)
		if !handled {
			handled, capture = g.Pane.MouseHandler()(what, event, focus)
		}
		if capture != nil || editor.Dragging() {
			capture = g
		}
		return handled, capture
	}
}

// graphFiles adapts a Workspace to graphedit.Files.
type graphFiles struct{ langhelpFiles }

func (a graphFiles) Nodes() []*loop.Node {
	if a.compiled == nil {
		return nil
	}
	return a.compiled.Nodes
}

func (a graphFiles) SelectNode(id string) { a.goToNode(id) }

func (a graphFiles) RenameNode(id, name string, done func(error)) {
	a.goToNode(id)
	a.text.helper.RenameAtCursor(id, name, done)
}

// Unsent returns what has been typed into a node's form that is still open.
func (w *Workspace) Unsent() []dialog.Unsent { return w.graphEditor.Unsent() }

func (w *Workspace) problemPath() []loop.Step {
	if p := w.problems; p.HasFocus() && len(p.diagnostics) > 0 {
		return p.diagnostics[p.list.Selected].Path
	}
	d, _ := w.problems.at(w.text.Cursor())
	return d.Path
}

func (w *Workspace) graphActions() action.Table {
	return slices.Concat(w.graphEditor.Actions(), action.Table{
		{Name: "Go to the node's text", Keys: []string{"Enter"}, Scope: graphTab, Hint: "Go to text", Disabled: w.graphEditor.WhileChoosing, Do: func() {
			w.goToNode(w.graph.Selected())
			w.window.ShowTab(loopTab)
		}},
	}, w.graph.Actions(graphTab))
}

// selectNode selects in the graph the node at the cursor. Nodes made from one template share its lines, so if the
// selected node is among them, it stays selected.
func (w *Workspace) selectNode(at loop.Pos) {
	if w.compiled == nil || !w.editingLoop() {
		return
	}
	if n := w.compiled.Node(w.graph.Selected()); n != nil && nodeContains(n, at) {
		return
	}
	if ghost, ok := ghostSpan(w.compiled, w.graph.Selected()); ok && ghost.Start == at {
		return
	}
	for _, n := range w.compiled.Nodes {
		if nodeContains(n, at) {
			w.graph.Select(n.ID)
			return
		}
	}
}

func nodeContains(n *loop.Node, at loop.Pos) bool {
	in := n.Instance
	return n.Span.Start.Line <= at.Line && at.Line <= n.Body.End.Line ||
		in != nil && in.Span.Start.Line <= at.Line && at.Line <= in.Span.End.Line
}

func (w *Workspace) goToNode(id string) {
	if w.compiled == nil {
		return
	}
	if node := w.compiled.Node(id); node != nil {
		at := loop.Span{Start: node.Span.Start, End: node.Body.End}
		if w.graph.Folded(id) {
			at = node.Instance.Span
		}
		w.show(w.loop)
		w.text.GoToRange(at)
		w.graph.Select(id) // Nodes can share a line.
	} else if at, ok := ghostSpan(w.compiled, id); ok {
		w.show(w.loop)
		w.text.GoTo(at.Start)
		w.graph.Select(id)
	}
}
