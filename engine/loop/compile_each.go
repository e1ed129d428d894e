package loop

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

func eachFields() []field {
	item, done := target("item", "Where the run goes with each item"), target("done", "Where the run goes when no item is left")
	item.required, done.required = true, true
	return []field{
		{name: "items", shape: shapeList, elem: &field{shape: shapeTemplate}, required: true, alternative: "tasks", help: "A list, or text that gives a JSON array or an item on each line"},
		{name: "on", shape: shapeObject, kinds: []Kind{Each}, required: true, fields: []field{item, done}, help: "Where the run goes, as { item: NODE, done: NODE }"},
	}
}

// list compiles the items or the tasks of an each or a subloop.
func (c *compiler) list(n *Node, v *tree.Value) {
	n.Tasks = c.template(v.Get("tasks"), inText)
	if tasks := v.Get("tasks"); tasks.Is(tree.Scalar) && strings.TrimSpace(tasks.Text) == "" {
		c.fail(codeBadValue, c.span(tasks.Range), "tasks is empty", "give the path of a task list, such as TODO.md")
	}
	if items := v.Get("items"); items.Is(tree.List) {
		n.Items = []*Template{}
		for _, item := range items.Items {
			// An item that was pasted from the start of a file may begin with its byte order mark.
			item.Text = strings.TrimPrefix(item.Text, "\uFEFF")
			n.Items = append(n.Items, c.template(item, inText))
			c.checkListItem(items, item)
		}
	} else {
		n.Text = c.template(items, inText)
		c.checkListText(items, n.Text)
	}
}

func (c *compiler) each(n *Node, v *tree.Value) {
	c.list(n, v)
	c.addEdge(n, Edge{Kind: OnItem, Label: "item"}, v.Get("on").Get("item"))
	c.addEdge(n, Edge{Kind: OnDone, Label: "done"}, v.Get("on").Get("done"))
}

// assignLists sets each node's List to the innermost each node whose body contains it. The body of an each is
// the nodes on the paths from its item edge back to itself, and their branches.
func (l *Loop) assignLists() {
	if !slices.ContainsFunc(l.Nodes, func(n *Node) bool { return n.Kind == Each }) {
		return
	}
	g, size := newGraph(l), map[*Node]int{}
	for _, group := range stronglyConnected(l.Nodes, g.successors) {
		inGroup := setOf(group)
		for _, each := range group {
			item, ok := each.Edge(OnItem, "")
			if !ok || !inGroup[l.Node(item.To)] {
				continue
			}
			after := g.reachable([]*Node{l.Node(item.To)}, func(n *Node) []*Node {
				return slices.DeleteFunc(g.successors(n), func(next *Node) bool { return n == each || !inGroup[next] })
			})
			body := g.reachable([]*Node{each}, func(n *Node) []*Node {
				return slices.DeleteFunc(g.predecessors(n), func(before *Node) bool { return !after[before] })
			})
			for n := range body {
				if n != each && (n.List == "" || len(body) < size[n]) {
					n.List, size[n] = each.ID, len(body)
				}
			}
		}
	}
	for _, n := range l.Nodes {
		n.List = l.parentOrSelf(n.ID).List
	}
}
