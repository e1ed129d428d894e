package edit

import (
	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
)

// graphView is the Graph tab: the pane, with the path of the problem that the user is at.
type graphView struct {
	*graph.Pane
	side *Workspace
}

func (g graphView) Draw(screen tcell.Screen) {
	g.side.followTrial()
	// Travel along a path moves the cursor off its problem, so it stays while the graph has the focus.
	if path := g.side.problemPath(); path != nil || !g.HasFocus() {
		g.SetPath(path)
	}
	g.Pane.Draw(screen)
}

func (s *Workspace) problemPath() []loop.Step {
	if p := s.problems; p.HasFocus() && len(p.found) > 0 {
		return p.found[p.list.At].Path
	}
	d, _ := s.problems.at(s.text.Cursor())
	return d.Path
}

func (s *Workspace) graphActions() action.Table {
	return append(action.Table{
		{Name: "Go to the node's text", Keys: []string{"Enter"}, Scope: graphTab, Hint: "Go to text", Do: func() {
			s.goToNode(s.graph.Selected())
			s.shell.Show(loopTab)
		}},
	}, s.graph.Actions(graphTab)...)
}

// selectNode selects the node at the cursor. Many share a template's line; the selected one of them stays.
func (s *Workspace) selectNode(at loop.Pos) {
	if s.compiled == nil || !s.editingLoop() {
		return
	}
	if n := s.compiled.Node(s.graph.Selected()); n != nil && holds(n, at) {
		return
	}
	for _, n := range s.compiled.Nodes {
		if holds(n, at) {
			s.graph.Select(n.ID)
			return
		}
	}
}

func holds(n *loop.Node, at loop.Pos) bool {
	in := n.Instance
	return n.Span.Start.Line <= at.Line && at.Line <= n.Body.End.Line ||
		in != nil && in.Span.Start.Line <= at.Line && at.Line <= in.Span.End.Line
}

func (s *Workspace) goToNode(id string) {
	if s.compiled == nil {
		return
	}
	if node := s.compiled.Node(id); node != nil {
		at := node.Span
		if s.graph.Folded(id) {
			at = node.Instance.Span
		}
		s.show(s.loop)
		s.text.GoTo(at.Start)
		s.graph.Select(id) // Nodes can share a line.
	}
}
