package edit

import (
	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
)

// graphView is the Graph tab. It wraps the graph pane to highlight the path of the current problem.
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
	g.Pane.Draw(screen)
}

func (w *Workspace) problemPath() []loop.Step {
	if p := w.problems; p.HasFocus() && len(p.diagnostics) > 0 {
		return p.diagnostics[p.list.Selected].Path
	}
	d, _ := w.problems.at(w.text.Cursor())
	return d.Path
}

func (w *Workspace) graphActions() action.Table {
	return append(action.Table{
		{Name: "Go to the node's text", Keys: []string{"Enter"}, Scope: graphTab, Hint: "Go to text", Do: func() {
			w.goToNode(w.graph.Selected())
			w.window.ShowTab(loopTab)
		}},
	}, w.graph.Actions(graphTab)...)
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
		at := node.Span
		if w.graph.Folded(id) {
			at = node.Instance.Span
		}
		w.show(w.loop)
		w.text.GoTo(at.Start)
		w.graph.Select(id) // Nodes can share a line.
	}
}
