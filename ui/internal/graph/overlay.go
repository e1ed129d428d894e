package graph

import (
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/graph/diagram"
)

// Overlay is what the pane shows of a run. The zero value shows none.
type Overlay struct {
	Nodes map[string]NodeStatus // by id
	Taken map[Edge]bool
	// Untested are the edges that no case of the loop's tests took.
	Untested map[Edge]bool
	// Caption is shown in the footer, to say what the figures are of.
	Caption string
}

// Edge names an edge by its node and its label in the loop. To tells apart
// edges that share a label, as human moves do; left empty, it means them all.
type Edge = diagram.Edge

// NodeStatus is the status of one node in a run.
type NodeStatus struct {
	State      State
	Visits     int    // in the whole run
	Count, Cap int    // visits that count against the cap; Cap is zero if there is none
	Detail     string // a word or two, such as "3m10s" or "approved"
	Figures    string // such as "3m10s · $0.42"; it is shown where it fits
	Breakpoint bool
}

// State is what a node does, or how its latest visit ended.
type State int

// The states of a node.
const (
	None State = iota
	Active
	Waiting
	Done
	Failed
	Parked
	Cancelled
)

// current reports whether the run stands at a node in this state.
func (s State) current() bool { return s == Active || s == Waiting || s == Parked }

func (s State) appearance() (glyph string, role themes.Role) {
	switch s {
	case Active:
		return "▶", themes.Active
	case Waiting:
		return "◆", themes.Waiting
	case Done:
		return "✓", themes.OK
	case Failed:
		return "✗", themes.Error
	case Parked:
		return "‖", themes.Warning
	case Cancelled:
		return "⊘", themes.Dim
	default:
		return "", themes.Text
	}
}

// text returns the words that follow a node's name. It omits the count for a first visit, which the glyph shows
// already.
func (n NodeStatus) text() string {
	var words []string
	againstCap := n.Cap > 0 && (n.Count > 1 || n.Count == n.Cap)
	if n.Visits > 1 && (!againstCap || n.Visits != n.Count) {
		words = append(words, fmt.Sprintf("%d×", n.Visits))
	}
	if againstCap {
		words = append(words, fmt.Sprintf("%d/%d", n.Count, n.Cap))
	}
	if n.Detail != "" {
		words = append(words, n.Detail)
	}
	return strings.Join(words, " ")
}

// statusOf returns the status of a node or a fold. A fold shows the member at which the run is, or else one that
// failed, or else how many ran.
func (o Overlay) statusOf(members []*loop.Node) NodeStatus {
	if len(members) == 1 {
		return o.Nodes[members[0].ID]
	}
	var fold NodeStatus
	ran := 0
	for _, m := range members {
		n := o.Nodes[m.ID]
		fold.Breakpoint = fold.Breakpoint || n.Breakpoint
		if n.State != None {
			ran++
		}
		switch {
		case n.State.current():
			fold.State, fold.Detail, fold.Figures = n.State, strings.TrimSpace(m.ID+" "+n.text()), n.Figures
		case n.State == Failed && !fold.State.current():
			fold.State, fold.Detail = Failed, m.ID
		}
	}
	if fold.State == None && ran > 0 {
		fold.State, fold.Detail = Done, fmt.Sprintf("%d of %d ran", ran, len(members))
	}
	return fold
}

func (o Overlay) untested(e Edge) bool { return o.Untested[e] }

func (o Overlay) taken(e Edge) bool { return o.Taken[e] || o.Taken[Edge{From: e.From, Label: e.Label}] }
