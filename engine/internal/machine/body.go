package machine

import (
	"maps"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// eachBody returns the nodes that a run reaches without a human move only while it works on an item of that each.
func (m Machine) eachBody(each *loop.Node) map[string]bool {
	item, _ := each.Edge(loop.OnItem, "")
	outside := m.reachable(func(n *loop.Node, e loop.Edge) bool {
		return e.Kind != loop.OnHuman && (n != each || e.Kind != loop.OnItem)
	}, "")
	body := m.reachableFrom(func(n *loop.Node, _ loop.Edge) bool { return n != each }, item.To)
	maps.DeleteFunc(body, func(id string, _ bool) bool { return outside[id] || id == each.ID })
	return body
}

// decidedOnEarlierItem reports whether a gate's last decision was made for an earlier item of an each whose body holds the gate
// and all of the other nodes.
func (m Machine) decidedOnEarlierItem(gate string, others ...string) bool {
	decided := m.State.Finished(gate)
	return decided != nil && slices.ContainsFunc(m.Loop.Nodes, func(n *loop.Node) bool {
		if v := m.State.Latest(n.ID); n.Kind != loop.Each || v == nil || v.Index < decided.Index {
			return false
		}
		body := m.eachBody(n)
		return body[gate] && !slices.ContainsFunc(others, func(id string) bool { return !body[id] })
	})
}

// dropStaleFreeze drops the freeze on the document that a node is about to write, if that freeze was made for an earlier item.
func (m Machine) dropStaleFreeze(n *loop.Node) []Event {
	if gate := m.gateDroppedBy(n); gate != "" && m.decidedOnEarlierItem(gate, n.ID) {
		return []Event{{Dropped: gate}}
	}
	return nil
}

// putBack returns each unfinished item to its list, for a run that goes back to a gate before that list.
func (m Machine) putBack(gate *loop.Node) []Event {
	var events []Event
	for _, n := range m.Loop.Nodes {
		if n.Kind != loop.Each || m.State.Item(n.ID) == nil {
			continue
		}
		if body := m.eachBody(n); body[m.State.At] && !body[gate.ID] {
			events = append(events, Event{PutBack: n.ID})
		}
	}
	return events
}
