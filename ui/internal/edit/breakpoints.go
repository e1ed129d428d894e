package edit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
)

// isShown reports whether path names the loop that is drawn.
func (s *Workspace) isShown(path string) bool {
	return path == s.loopPath || s.loopPath == "" && path == s.copyOf
}

// Breakpoints are the marked nodes of the loop file at path, if that is the loop on show.
func (s *Workspace) Breakpoints(path string) (nodes []string, shown bool) {
	if !s.isShown(path) {
		return nil, false
	}
	return slices.Clone(s.loop.breakpoints), true
}

// SetBreakpoints marks those nodes of the loop on show, and no others.
func (s *Workspace) SetBreakpoints(nodes []string) {
	s.loop.breakpoints = slices.Compact(slices.Sorted(slices.Values(nodes)))
	s.markBreakpoints()
}

// ToggleBreakpoint marks or clears the node at the cursor, or the one selected in the graph. It returns its id, or "" if it could not.
func (s *Workspace) ToggleBreakpoint() string {
	var n *loop.Node
	if s.compiled != nil {
		n = s.compiled.Node(s.graph.Selected())
	}
	switch {
	case n == nil || s.text.HasFocus() && (!s.editingLoop() || !holds(n, s.text.Cursor())):
		s.shell.Say(themes.Warning, "A breakpoint goes on a node: put the cursor in one, or select one in the graph")
		return ""
	case slices.Contains(s.loop.breakpoints, n.ID):
		s.SetBreakpoints(slices.DeleteFunc(s.loop.breakpoints, func(id string) bool { return id == n.ID }))
	case n.Kind == loop.Gate || n.Kind == loop.Stop:
		s.shell.Say(themes.Warning, fmt.Sprintf("%s is a %s, and runs nothing: break at a node before or after it", n.ID, n.Kind))
		return ""
	case n.Parent != "":
		s.shell.Say(themes.Warning, fmt.Sprintf("%s is a branch: break at %s, which starts it", n.ID, n.Parent))
		return ""
	default:
		s.SetBreakpoints(append(s.loop.breakpoints, n.ID))
	}
	return n.ID
}

// markBreakpoints shows the breakpoints in the gutter, and in the graph over the run.
func (s *Workspace) markBreakpoints() {
	var lines []int
	shown := cmp.Or(s.trial, &s.overlay)
	overlay := *shown
	overlay.Nodes = map[string]graph.NodeStatus{}
	maps.Copy(overlay.Nodes, shown.Nodes)
	for _, id := range s.loop.breakpoints {
		status := overlay.Nodes[id]
		status.Breakpoint = true
		overlay.Nodes[id] = status
		if s.compiled == nil {
			continue
		}
		if n := s.compiled.Node(id); n != nil && n.Span.File == s.pathOf(s.front) {
			lines = append(lines, n.Span.Start.Line)
		} else if n != nil && n.Instance != nil && s.editingLoop() {
			lines = append(lines, n.Instance.Span.Start.Line)
		}
	}
	s.text.SetBreakpoints(lines)
	s.graph.SetOverlay(overlay)
}
