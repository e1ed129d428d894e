package assist

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// NodeKinds lists the types of node that the file's dialect has.
func (d *Document) NodeKinds() (kinds []loop.Kind) {
	if d.json {
		return []loop.Kind{loop.Prompt, loop.Gate, loop.Stop}
	}
	for _, word := range fieldOf(fieldOf(d.table, "", "nodes").Elem, "", "type").Words {
		kinds = append(kinds, loop.Kind(word))
	}
	return kinds
}

// FreeName returns a name for a new node that nothing else has.
func (d *Document) FreeName(kind loop.Kind) string {
	switch {
	case kind == loop.Stop && !slices.Contains(d.declared(node), "done"):
		return "done"
	case kind == loop.Prompt && d.json:
		return d.unusedName("step")
	}
	return d.unusedName(string(kind))
}

// AddNodeAfter adds a node on the main edge of after. After an each with no body it adds the body, and after a branch
// or a parallel with none it adds a branch. If after is empty, no edge is changed, and the node is the entry if there
// is none. If an edge leads to id already, this creates the missing node.
//
// The node gets no prompt, command or other text, so the checker points at it until SetFields has given it one.
func (d *Document) AddNodeAfter(after, id string, kind loop.Kind) (Change, error) {
	g := d.editGraph()
	g.checkNewNode(id, kind)
	if after == "" {
		g.addUnconnected(id, kind)
	} else {
		g.addAfter(g.node(after), id, kind)
	}
	return g.finish(fmt.Sprintf("Add the %s %s", kind, id), id)
}

// AddNodeOnEdge leads an edge to a new node, and that node to where the edge led. On a branch it adds another branch.
func (d *Document) AddNodeOnEdge(from, label, id string, kind loop.Kind) (Change, error) {
	g := d.editGraph()
	g.checkNewNode(id, kind)
	n := g.node(from)
	g.addOnEdge(n, g.edge(n, label), id, kind)
	return g.finish(fmt.Sprintf("Add the %s %s", kind, id), id)
}

func (g *graphEdit) checkNewNode(id string, kind loop.Kind) {
	if !slices.Contains(g.doc.NodeKinds(), kind) {
		g.Fail("this file cannot have a node of type %s", kind)
	}
	if g.doc.json && (id == "start" || id == "blocked") {
		g.Fail("the name %s is reserved: choose another", id)
	}
	if err := g.doc.checkNewName(symbol{node, id}); err != nil {
		g.Fail("%w", err)
	}
}

func (g *graphEdit) addUnconnected(id string, kind loop.Kind) {
	if g.Root.Kind == outline.Empty && g.doc.json {
		g.Begin("{\n  \"name\": \"" + loopNameOf(g.doc.path) + "\"\n}\n")
	} else if g.Root.Kind == outline.Empty {
		g.Begin("name: " + loopNameOf(g.doc.path) + "\ndefaults: { agent: claude, on_error: park }\n")
	}
	from := ""
	if waiting := g.edgesTo(id); waiting != nil {
		from = waiting[0].from.id
	}
	g.writeNode(from, id, kind, "")
	if g.String(g.entryPath()) == "" && (!g.doc.json || kind == loop.Prompt) {
		g.set(g.entryPath(), splice.Text(id))
	}
}

func (g *graphEdit) addAfter(n graphNode, id string, kind loop.Kind) {
	main, hasMain := g.mainEdge(n)
	edges := g.edges(n)
	emptyBody := slices.IndexFunc(edges, func(e edge) bool { return e.label == labelItem && e.to == n.id })
	switch parallel := g.parallelOf(n.id); {
	case g.Err != nil:
	case parallel != "":
		parent := g.node(parallel)
		g.addOnEdge(parent, g.edge(parent, g.doc.EdgeName(parallel, labelBranch, n.id)), id, kind)
	case n.kind == loop.Stop || g.isFinally(n.id):
		g.Fail("a run ends at %s, so nothing can follow it: add the node on an edge before it", n.id)
	case n.kind == loop.Parallel && kind.Traits().Branch && !slices.ContainsFunc(edges, func(e edge) bool { return e.label == labelBranch }):
		g.addEdge(n, labelBranch, id, placeKey)
		g.writeNode(n.id, id, kind, "")
	case n.kind == loop.Each && emptyBody >= 0 && kind != loop.Stop:
		g.addOnEdge(n, edges[emptyBody], id, kind)
	case hasMain:
		g.addOnEdge(n, main, id, kind)
	default:
		labels := g.mainLabels(n)
		g.addEdge(n, labels[len(labels)-1], id, placeKey)
		g.writeNode(n.id, id, kind, "")
		if added, _ := g.lookUp(id); n.isTerminal() && added.takes("terminal") {
			g.set(added.path.To("terminal"), splice.Verbatim("true"))
		}
	}
}

func (g *graphEdit) addOnEdge(n graphNode, e edge, id string, kind loop.Kind) {
	switch {
	case g.Err != nil:
	case e.to == id:
		g.writeNode(n.id, id, kind, "")
	case e.many && e.label == labelBranch:
		if !kind.Traits().Branch {
			g.Fail("only a prompt or a command can be a branch")
		}
		if len(e.entry) > len(e.path) {
			g.InsertAfter(e.entry, splice.Text(id))
		} else {
			g.Append(e.path, splice.Text(id), placeKey)
		}
		g.writeNode(e.to, id, kind, "")
	case g.doc.json && e.asks() && kind != loop.Prompt:
		g.Fail("an edge that asks must lead to a step")
	default:
		g.redirect(n, e, id)
		g.writeNode(n.id, id, kind, e.to)
	}
}

// writeNode writes a new node below the node from, with the edges of its type. The run goes on to next, if that is
// not empty.
func (g *graphEdit) writeNode(from, id string, kind loop.Kind, next string) {
	if g.Err != nil {
		return
	}
	model, path := g.modelNode(from, kind), splice.Path{g.section(kind), id}
	var fields []splice.Value
	add := func(name, text string) {
		if text != "" {
			fields = append(fields, splice.Text(text).Named(name))
		}
	}
	if !g.doc.json {
		add("type", string(kind))
	}
	if kind == loop.Prompt && model.kind == kind && g.Root.Get("defaults").Get(agent) == nil {
		add(agent, model.value.Get(agent).Decode(g.Text))
	}
	if kind == loop.Revert {
		add("to", from)
	}
	if kind == loop.Prompt && g.doc.json {
		fields = append(fields, splice.List(splice.Text(labelOK)).LaidOutLike(model.value.Get("outcomes")).Named("outcomes"))
	}
	g.Set(path, splice.Map(fields...).LaidOutLike(model.value), placeAfter(g.lastMember(from)))
	for _, e := range firstEdges(kind, from, id, next, g.doc.json) {
		n, _ := g.lookUp(id)
		for _, site := range g.sites(n) {
			if site.label == e.Label && e.To != "" && (e.To != park || site.parks) {
				g.Set(site.path, splice.Text(e.To), placeAfter(lastOf(from, id, g.edges(n))))
			}
		}
	}
	g.countVisitsPerItem(from, id, next)
}

// countVisitsPerItem gives a new node inside a list a visits_per, so that its cap holds for each item. A node that
// leads nowhere yet is taken to belong where its predecessor does.
func (g *graphEdit) countVisitsPerItem(from, id, next string) {
	n, _ := g.lookUp(id)
	if g.doc.json || !n.takes("visits_per") || n.kind == loop.If || !g.canHaveEdges(n) {
		return
	}
	list := g.listOf(id)
	if next == "" {
		list = g.listOf(from)
	}
	if list != "" {
		g.set(n.path.To("visits_per"), splice.Text(list))
	}
}

// lastOf returns the node after whose keys in the machine the next key of the new node id goes.
func lastOf(from, id string, written []edge) string {
	if slices.ContainsFunc(written, func(e edge) bool { return !e.inherited }) {
		return id
	}
	return from
}

// firstEdges lists the edges of a new node. Those without a target are left out of the text.
func firstEdges(kind loop.Kind, from, id, next string, json bool) []loop.Edge {
	switch {
	case kind == loop.Gate:
		return []loop.Edge{{Label: loop.Approve, To: next}, {Label: loop.Reject, To: cmp.Or(from, id)}}
	case kind == loop.If:
		return []loop.Edge{{Label: "then", To: next}, {Label: "else", To: park}}
	case kind == loop.Each:
		return []loop.Edge{{Label: labelItem, To: id}, {Label: "done", To: next}}
	case json:
		return []loop.Edge{{Label: labelOK, To: next}}
	}
	return []loop.Edge{{Label: labelNext, To: next}}
}

// modelNode returns the node whose layout a new one copies: the nearest of its type, or else the one that it follows.
// The first node of a file is laid out like the file.
func (g *graphEdit) modelNode(from string, kind loop.Kind) graphNode {
	nodes := g.nodes()
	if nodes == nil && g.doc.json {
		return graphNode{}
	} else if nodes == nil {
		return graphNode{value: g.Root}
	}
	at := slices.IndexFunc(nodes, func(n graphNode) bool { return n.id == from })
	if at < 0 {
		at = len(nodes) - 1
	}
	for distance := range nodes {
		for _, i := range []int{at - distance, at + distance} {
			if i >= 0 && i < len(nodes) && nodes[i].kind == kind {
				return nodes[i]
			}
		}
	}
	return nodes[at]
}
