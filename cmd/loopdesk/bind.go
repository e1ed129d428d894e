package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/protocol"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// bindAgents replaces a loop's external agents with the ones that --agent names.
func bindAgents(stderr io.Writer, l *loop.Loop, agents []string) (*loop.Loop, error) {
	if len(agents) == 0 {
		return l, nil
	}
	bindings := map[string]string{}
	for _, given := range agents {
		role, name, named := strings.Cut(given, "=")
		if !named {
			role, name = "*", given
		}
		if role == "" || name == "" {
			return nil, usage(fmt.Sprintf("--agent takes NAME or ROLE=NAME, not %q", given))
		}
		if other, twice := bindings[role]; twice {
			return nil, usage(fmt.Sprintf("--agent names both %s and %s for the same role; give each its own with ROLE=NAME", other, name))
		}
		bindings[role] = name
	}
	bound, diagnostics := l.Bind(bindings)
	if bound == nil {
		// The warnings were printed when the loop was loaded.
		fmt.Fprint(stderr, protocol.Describe(slices.DeleteFunc(diagnostics, func(d loop.Diagnostic) bool { return d.Severity != loop.Error })))
		return nil, exit(exitRefused)
	}
	return bound, nil
}
