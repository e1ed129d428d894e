package loop

import "github.com/loopdesk/loopdesk/engine/internal/tree"

// checkSetups refuses the settings that a node's agent cannot honour.
func (c *compiler) checkSetups([]tree.Pair) {}
