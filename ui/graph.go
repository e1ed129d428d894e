package ui

import (
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/graph/layout"
)

// Graph returns a loop's graph as the IDE draws it, in plain text.
func Graph(l *loop.Loop) string { return layout.New(l).String() }
