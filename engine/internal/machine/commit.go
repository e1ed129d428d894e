package machine

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// RevertPoint returns the checkpoint from when the run last entered a node, or says why a revert cannot go back there.
func RevertPoint(s *State, node string) (Checkpoint, error) {
	v := s.Latest(node)
	if v == nil {
		return Checkpoint{}, fmt.Errorf("the run has not been at %s", node)
	}
	if w := s.Workspace; w != nil && w.OthersCommittedAfter >= v.Index {
		return Checkpoint{}, fmt.Errorf("someone else has committed on the branch since the run entered %s, and a revert would drop that. "+
			"Undo the attempt yourself, then move the run on", node)
	}
	c := LastCheckpoint(s, func(c Checkpoint) bool { return slices.Contains(c.Before, v.Index) })
	if c.Tree == "" {
		return c, fmt.Errorf("no checkpoint could be taken when the run entered %s. Undo the attempt yourself, then move the run on", node)
	}
	return c, nil
}

// closeUnchanged closes the visit of a commit node that found nothing to commit.
func (m Machine) closeUnchanged(n *loop.Node, v *Visit, closed *Closed) ([]Event, error) {
	e, handled := n.Edge(loop.OnUnchanged, "")
	if !handled {
		events, err := m.route(n, v, closed, 0)
		return append(m.warnOfNoChange(v), events...), err
	}
	closed.Outcome = e.Label
	if e.Parks() {
		return []Event{{Closed: closed}, {Parked: &Park{Cause: ByEdge, Edge: e.Label, Reason: n.ID + " found nothing to commit"}}}, nil
	}
	moves, err := m.follow(n, e, false)
	return append([]Event{{Closed: closed}}, moves...), err
}

func (m Machine) warnOfNoChange(v *Visit) []Event {
	if v.Item == nil {
		return []Event{{Warned: v.Node + " found nothing to commit"}}
	}
	if m.headMovedSince(m.State.Latest(v.Item.List).Index) {
		return nil // The agent has committed the item itself.
	}
	return []Event{{Warned: "nothing changed, so nothing was committed: " + v.Item.String()}}
}

// headMovedSince reports whether the branch is known to have moved since the visit with that index opened.
func (m Machine) headMovedSince(index int) bool {
	s := m.State
	i := slices.IndexFunc(s.Checkpoints, func(c Checkpoint) bool {
		return slices.ContainsFunc(c.Before, func(visit int) bool { return visit >= index })
	})
	return i >= 0 && s.Workspace != nil && s.Workspace.Head != s.Checkpoints[i].Head
}

// noItemDone reports whether the run took items from a list, and each of them was reverted or changed nothing.
func (m Machine) noItemDone() bool {
	if !m.Loop.Commits() {
		return false
	}
	taken, lost := 0, map[int]bool{}
	for _, v := range m.State.Visits {
		switch {
		case v.Kind == loop.Commit && !v.Unchanged && !v.Failed():
			return false
		case v.Item == nil:
		case v.Kind == loop.Each:
			taken++
		case v.Kind == loop.Revert, v.Unchanged && v.Outcome != "unchanged":
			lost[taken] = true
		}
	}
	return taken > 0 && len(lost) == taken && !m.headMovedSince(1)
}
