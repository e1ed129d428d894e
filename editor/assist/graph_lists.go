package assist

import (
	"maps"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// members maps each each and parallel to the nodes that work for it. Those of an each are on the ways from its item edge
// back to itself, and those of a parallel are its branches.
func (g *graphEdit) members() map[string]map[string]bool {
	forward, backward, starts := map[string][]string{}, map[string][]string{}, map[string]string{}
	members := map[string]map[string]bool{}
	for _, n := range g.nodes() {
		if n.kind == loop.Parallel {
			members[n.id] = map[string]bool{}
		}
		for _, e := range g.edges(n) {
			forward[n.id], backward[e.to] = append(forward[n.id], e.to), append(backward[e.to], n.id)
			if n.kind == loop.Each && e.label == labelItem {
				starts[n.id] = e.to
			} else if n.kind == loop.Parallel && e.label == labelBranch {
				members[n.id][e.to] = true
			}
		}
	}
	for each, start := range starts {
		after := reach(forward, start, func(id string) bool { return id != each })
		members[each] = reach(backward, each, func(id string) bool { return after[id] || id == each })
		delete(members[each], each)
	}
	return members
}

// reach returns the nodes that links lead to from start, by way of allowed nodes only.
func reach(links map[string][]string, start string, allowed func(id string) bool) map[string]bool {
	seen := map[string]bool{}
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		if id := queue[0]; !seen[id] && allowed(id) {
			seen[id], queue = true, append(queue, links[id]...)
		}
	}
	return seen
}

// listOf returns the innermost each whose body holds a node, or "".
func (g *graphEdit) listOf(id string) (list string) {
	members := g.members()
	for _, owner := range slices.Sorted(maps.Keys(members)) {
		body := members[owner]
		if body[id] && g.doc.isKind(owner, loop.Each) && (list == "" || len(body) < len(members[list])) {
			list = owner
		}
	}
	return list
}

// lastMember returns the last node of those that are written directly below a node and work for it. If there are none, that
// is the node itself.
func (g *graphEdit) lastMember(id string) string {
	members, last := g.members()[id], id
	nodes := g.nodes()
	for i := 1; i < len(nodes); i++ {
		if nodes[i-1].id == last && members[nodes[i].id] {
			last = nodes[i].id
		}
	}
	return last
}
