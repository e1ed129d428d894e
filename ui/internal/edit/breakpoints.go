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

// isCurrentLoop reports whether path names the current loop, which is the one in the graph.
func (w *Workspace) isCurrentLoop(path string) bool {
	return path == w.loopPath || w.loopPath == "" && path == w.copyOf
}

// Breakpoints returns the nodes that have breakpoints, and reports whether path names the current loop. If it does
// not, there are no nodes. A node that has been renamed is listed under its former ids too, because a run that is
// under way keeps those.
func (w *Workspace) Breakpoints(path string) (nodes []string, shown bool) {
	if !w.isCurrentLoop(path) {
		return nil, false
	}
	nodes = slices.Clone(w.loop.breakpoints)
	for _, former := range slices.Sorted(maps.Keys(w.loop.formerNames)) {
		if id := w.presentName(former); id != former && slices.Contains(w.loop.breakpoints, id) {
			nodes = append(nodes, former)
		}
	}
	return nodes, true
}

// presentName returns the id that a node of the current loop has after its renames.
func (w *Workspace) presentName(id string) string {
	renamed := cmp.Or(w.loop.formerNames[id], id)
	if w.compiled == nil || w.compiled.Node(id) == nil {
		return renamed
	}
	if w.checking && w.compiled.Node(renamed) == nil { // The compiled loop is still that from before the rename.
		return renamed
	}
	return id
}

// moveBreakpoint keeps a breakpoint on its node, when a step in the node's loop file has been made, undone or redone.
func (w *Workspace) moveBreakpoint(s *sharedStep) {
	f, from, to := s.file, s.rename.Old, s.rename.New
	if s.rename.NodeOf != w.pathOf(f) {
		return
	}
	if s.undone {
		from, to = to, from
	}
	if at := slices.Index(f.breakpoints, from); at >= 0 {
		f.breakpoints[at] = to
	}
	formerNames := map[string]string{from: to}
	for former, id := range f.formerNames {
		if id == from {
			id = to
		}
		if former != to {
			formerNames[former] = id
		}
	}
	f.formerNames = formerNames
}

// SetBreakpoints replaces the breakpoints of the current loop.
func (w *Workspace) SetBreakpoints(nodes []string) {
	var present []string
	for _, id := range nodes {
		present = append(present, w.presentName(id))
	}
	w.loop.breakpoints = slices.Compact(slices.Sorted(slices.Values(present)))
	w.markBreakpoints()
}

// ToggleBreakpoint sets or clears a breakpoint on the node at the cursor, or on the one selected in the graph. It
// returns the node's id, or "" if no breakpoint can be set there.
func (w *Workspace) ToggleBreakpoint() string {
	var n *loop.Node
	if w.compiled != nil {
		n = w.compiled.Node(w.graph.Selected())
	}
	switch {
	case n == nil || w.text.HasFocus() && (!w.editingLoop() || !nodeContains(n, w.text.Cursor())):
		w.window.Say(themes.Warning, "A breakpoint goes on a node: put the cursor in one, or select one in the graph")
		return ""
	case slices.Contains(w.loop.breakpoints, n.ID):
		w.SetBreakpoints(slices.DeleteFunc(w.loop.breakpoints, func(id string) bool { return id == n.ID }))
	case n.Kind.Traits().Holds:
		w.window.Say(themes.Warning, fmt.Sprintf("%s is a %s and runs nothing: set the breakpoint on a node before or after it", n.ID, n.Kind))
		return ""
	case n.Parent != "":
		w.window.Say(themes.Warning, fmt.Sprintf("%s is a branch: set the breakpoint on %s, which starts it", n.ID, n.Parent))
		return ""
	case n.ID == w.compiled.Finally:
		w.window.Say(themes.Warning, n.ID+" is the finally node, which nothing holds back: set the breakpoint on a node before it")
		return ""
	default:
		w.SetBreakpoints(append(w.loop.breakpoints, n.ID))
	}
	return n.ID
}

// markBreakpoints shows the breakpoints in the gutter, and adds them to the graph's overlay.
func (w *Workspace) markBreakpoints() {
	var lines []int
	shown := cmp.Or(w.historyOverlay(), w.rehearsalOverlay, &w.runOverlay)
	overlay := *shown
	overlay.Nodes = map[string]graph.NodeStatus{}
	maps.Copy(overlay.Nodes, shown.Nodes)
	for _, id := range w.loop.breakpoints {
		status := overlay.Nodes[id]
		status.Breakpoint = true
		overlay.Nodes[id] = status
		if w.compiled == nil {
			continue
		}
		if n := w.compiled.Node(id); n != nil && n.Span.File == w.pathOf(w.active) {
			lines = append(lines, n.Span.Start.Line)
		} else if n != nil && n.Instance != nil && w.editingLoop() {
			lines = append(lines, n.Instance.Span.Start.Line)
		}
	}
	w.text.SetBreakpoints(lines)
	w.graph.SetOverlay(overlay)
}
