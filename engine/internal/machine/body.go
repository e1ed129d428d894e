package machine

import (
	"maps"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// body returns the nodes that a run comes to by itself only with an item of that each.
func (m Machine) body(each *loop.Node) map[string]bool {
	item, _ := each.Edge(loop.OnItem, "")
	outside := m.reachable(func(n *loop.Node, e loop.Edge) bool {
		return e.Kind != loop.OnHuman && (n != each || e.Kind != loop.OnItem)
	}, "")
	body := m.spread(func(n *loop.Node, _ loop.Edge) bool { return n != each }, item.To)
	maps.DeleteFunc(body, func(id string, _ bool) bool { return outside[id] || id == each.ID })
	return body
}

// earlierItem reports whether a gate last decided on an item that its list has
// since left. That list must also hold the other nodes.
func (m Machine) earlierItem(gate string, others ...string) bool {
	decided := m.State.Finished(gate)
	return decided != nil && slices.ContainsFunc(m.Loop.Nodes, func(n *loop.Node) bool {
		if v := m.State.Latest(n.ID); n.Kind != loop.Each || v == nil || v.Index < decided.Index {
			return false
		}
		body := m.body(n)
		return body[gate] && !slices.ContainsFunc(others, func(id string) bool { return !body[id] })
	})
}

// thaw drops the freeze that an earlier item left on the document that a node is about to write.
func (m Machine) thaw(n *loop.Node) []Event {
	if gate := m.dropsInto(n); gate != "" && m.earlierItem(gate, n.ID) {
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
		if body := m.body(n); body[m.State.At] && !body[gate.ID] {
			events = append(events, Event{PutBack: n.ID})
		}
	}
	return events
}
