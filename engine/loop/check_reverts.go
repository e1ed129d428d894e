package loop

import (
	"fmt"
)

const revertSuggestion = "revert to a node that every path passes first, such as the one that begins the attempt"

// checkReverts refuses a revert that a run can reach without having entered the node that it goes back to.
func (c *compiler) checkReverts(g graph) {
	s := newPathSearch(g)
	for _, n := range c.loop.Nodes {
		if n.Kind != Revert {
			continue
		}
		if path, found := s.fromEntry(n, oneOf(c.loop.Node(n.RevertTo))); found {
			d := c.warnAt(n, codeEarlyRevert, n.Span,
				fmt.Sprintf("%s can be reached before the run has entered %s: %s", n.ID, n.RevertTo, describePathTo(n, path)), revertSuggestion)
			d.Severity, d.Path = Error, path
		}
	}
}

// findUndoingReverts records, for the After node of each requirement with Since, the reverts that can go back to
// a time before that node's latest visit ended.
func (l *Loop) findUndoingReverts() {
	l.undoneBy = map[string][]string{}
	for _, r := range l.Require {
		if len(r.Since) > 0 {
			l.undoneBy[r.After] = nil
		}
	}
	if len(l.undoneBy) == 0 {
		return
	}
	g := newGraph(l)
	for _, revert := range l.Nodes {
		if revert.Kind != Revert {
			continue
		}
		undone := g.reachable(g.predecessors(revert), func(n *Node) []*Node {
			if n.ID == revert.RevertTo {
				return nil
			}
			return g.predecessors(n)
		})
		for n := range undone {
			// A gate changes nothing, so going back to it gives the very work that it saw.
			if reverts, named := l.undoneBy[n.ID]; named && (n.Kind != Gate || n.ID != revert.RevertTo) {
				l.undoneBy[n.ID] = append(reverts, revert.ID)
			}
		}
	}
}
