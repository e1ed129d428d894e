package assist

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// graphNode is a node that is written in the file itself, and not in a template.
type graphNode struct {
	id    string
	kind  loop.Kind
	path  splice.Path
	value *outline.Value
}

func (n graphNode) has(field string) bool { return !n.value.Get(field).IsNull() }

func (n graphNode) takes(field string) bool { return slices.Contains(n.kind.Traits().Fields, field) }

func (n graphNode) isTerminal() bool {
	return strings.EqualFold(n.value.Get("terminal").String(), "true")
}

// hasOutcomes reports whether a document or an answer routes the node, and not its exit code.
func (n graphNode) hasOutcomes() bool {
	return n.path[0] == "steps" || n.has("writes") || n.has("route") || n.has("outcomes")
}

// jsonSections maps the node types of the JSON dialect to the sections that hold them.
func jsonSections() map[loop.Kind]string {
	return map[loop.Kind]string{loop.Prompt: "steps", loop.Gate: "gates", loop.Stop: "stops"}
}

func (g *graphEdit) section(kind loop.Kind) string {
	if g.doc.json {
		return jsonSections()[kind]
	}
	return "nodes"
}

// nodes lists the nodes as they are at this step of the edit.
func (g *graphEdit) nodes() (nodes []graphNode) {
	if !g.doc.json {
		for _, p := range g.Root.Get("nodes").Entries() {
			nodes = append(nodes, graphNode{p.Key.Text, loop.Kind(p.Value.Get("type").String()), splice.Path{"nodes", p.Key.Text}, p.Value})
		}
		return nodes
	}
	for _, kind := range g.doc.NodeKinds() {
		for _, p := range g.Root.Get(g.section(kind)).Entries() {
			nodes = append(nodes, graphNode{p.Key.Text, kind, splice.Path{g.section(kind), p.Key.Text}, p.Value})
		}
	}
	return nodes
}

func (g *graphEdit) lookUp(id string) (graphNode, bool) {
	nodes := g.nodes()
	if i := slices.IndexFunc(nodes, func(n graphNode) bool { return n.id == id }); i >= 0 {
		return nodes[i], true
	}
	return graphNode{id: id, path: splice.Path{"nodes", id}}, false
}

// node is like lookUp, but fails the edit if the node is not there.
func (g *graphEdit) node(id string) graphNode {
	n, ok := g.lookUp(id)
	if !ok && slices.Contains(g.doc.declared(node), id) {
		g.Fail("%s comes from a template, and a change there would reach every instance: make the change in the text", id)
	} else if !ok {
		g.Fail("there is no node %s", id)
	}
	return n
}

// parallelOf returns the parallel of which a node is a branch, or "".
func (g *graphEdit) parallelOf(id string) string {
	for _, p := range g.Root.Get("nodes").Entries() {
		if slices.ContainsFunc(p.Value.Get("branches").Elements(), func(v *outline.Value) bool { return v.Text == id }) {
			return p.Key.Text
		}
	}
	return ""
}

func (g *graphEdit) isFinally(id string) bool { return id == g.Root.Get("finally").String() }

func (g *graphEdit) canHaveEdges(n graphNode) bool {
	return g.parallelOf(n.id) == "" && !g.isFinally(n.id)
}
