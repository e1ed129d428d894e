package widget

import (
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
)

// Verdict renders a guard's result for a document. A nil verdict means that the guard is still running.
func Verdict(verdict *engine.Verdict, width int) []Row {
	switch {
	case verdict == nil:
		return Wrapped(themes.Dim, "◷ The guard is checking the document…", width)
	case len(verdict.Problems) > 0:
		return Wrapped(themes.Error, "✗ "+strings.Join(verdict.Problems, "\n✗ "), width)
	}
	return Wrapped(themes.OK, "✓ The guard accepts it: "+verdict.Status, width)
}
