package ui

import (
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/graph/diagram"
	"github.com/loopdesk/loopdesk/ui/internal/graph/export"
	"github.com/loopdesk/loopdesk/ui/internal/graph/layout"
)

// Graph returns a loop's graph in plain text, as one column of its nodes with every edge.
func Graph(l *loop.Loop) string { return layout.New(l).String() }

// GraphDetail returns a loop's graph as the IDE draws it unfolded, in plain text of about that width. Level 1 has
// a row for each node, 2 adds its facts, and 3 has cards. Any other level counts as the nearest of these.
func GraphDetail(l *loop.Loop, level, width int) string {
	plan := diagram.NewPlan(l, func(*loop.Instance) bool { return false })
	return plan.Lay(min(max(diagram.Level(level), diagram.Names), diagram.Cards), width).String()
}

// GraphMermaid returns a loop's graph as a Mermaid flowchart.
func GraphMermaid(l *loop.Loop) string { return export.Mermaid(l) }

// GraphDOT returns a loop's graph for Graphviz.
func GraphDOT(l *loop.Loop) string { return export.DOT(l) }
