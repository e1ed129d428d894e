package render

import (
	"fmt"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Holds evaluates a condition of the node that is about to be visited.
func (s Scope) Holds(n *loop.Node, e *loop.Expression) (bool, error) {
	return false, fmt.Errorf("%s: %q cannot be evaluated", n.ID, e.Text)
}
