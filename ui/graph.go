package ui

import (
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/graph/export"
	"github.com/loopdesk/loopdesk/ui/internal/graph/layout"
)

// Graph returns a loop's graph as the IDE draws it unfolded, in plain text.
func Graph(l *loop.Loop) string { return layout.New(l).String() }

// GraphMermaid returns a loop's graph as a Mermaid flowchart.
func GraphMermaid(l *loop.Loop) string { return export.Mermaid(l) }

// GraphDOT returns a loop's graph for Graphviz.
func GraphDOT(l *loop.Loop) string { return export.DOT(l) }
