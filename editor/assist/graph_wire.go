package assist

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// FreeEdgeLabels lists the labels that AddEdge can give a new edge of the node, the most usual first. If anyName is
// true, the node also takes labels of the author's choice, as outcomes and a gate's choices are.
func (d *Document) FreeEdgeLabels(id string) (labels []string, anyName bool) {
	g := d.editGraph()
	n, ok := g.lookUp(id)
	if !ok || !g.canHaveEdges(n) {
		return nil, false
	}
	sites, edges := g.sites(n), g.edges(n)
	if n.hasOutcomes() && !slices.ContainsFunc(sites, func(s edgeSite) bool { return s.outcome }) {
		labels = append(labels, labelOK)
	}
	for _, site := range sites {
		if site.many || !slices.ContainsFunc(edges, func(e edge) bool { return e.label == site.label }) {
			labels = append(labels, site.label)
		}
	}
	return labels, n.hasOutcomes() || n.kind == loop.Gate && !d.json
}

// EdgeName returns the label by which the edits know an edge. It is the label itself, unless the node has several
// edges with that label, as it can have with human, branch and stdout_matches: the second is then "human#2".
func (d *Document) EdgeName(from, label, to string) string {
	g := d.editGraph()
	n, _ := g.lookUp(from)
	alike := slices.DeleteFunc(g.edges(n), func(e edge) bool { return e.label != label })
	if i := slices.IndexFunc(alike, func(e edge) bool { return e.to == orPark(to) }); i > 0 {
		return label + "#" + strconv.Itoa(i+1)
	}
	return label
}

// orPark names the target of a loop.Edge, which is empty for park.
func orPark(to string) string {
	if to == "" {
		return park
	}
	return to
}

// Redirect leads an edge to another node, or to "park". An edge that comes from defaults is written on the node, and
// one that asks goes on asking.
func (d *Document) Redirect(from, label, to string) (Change, error) {
	g, to := d.editGraph(), orPark(to)
	n := g.node(from)
	e := g.edge(n, label)
	if e.to != to {
		g.checkTarget(n, e.edgeSite, to)
		g.redirect(n, e, to)
	}
	return g.finish(fmt.Sprintf("Lead %s of %s to %s", e.label, from, to), from)
}

func (g *graphEdit) redirect(n graphNode, e edge, to string) {
	switch {
	case g.Err != nil:
	case e.path == nil && g.doc.json:
		g.Fail("in the JSON dialect, a step that reaches its cap always parks")
	case e.path == nil && (n.has("route") || n.isTerminal()):
		g.Fail("%s takes no on, so only defaults.on_error can say where its failures lead", n.id)
	case e.path == nil:
		g.Fail("an edge for the failures of %s would be tried before its patterns: give it an exit_0 edge first", n.id)
	case e.asks() && to == park:
		g.set(e.entry, splice.Text(to))
	default:
		g.set(e.target, splice.Text(to))
	}
}

// checkTarget fails the edit if an edge at a site cannot lead to a target. The target need not exist yet.
func (g *graphEdit) checkTarget(from graphNode, site edgeSite, to string) {
	target, exists := g.lookUp(to)
	switch {
	case !isName(to):
		g.Fail("%q cannot be the name of a node: a name has only letters, digits, _ and -", to)
	case !exists && to == park && !site.parks:
		g.Fail("%s must lead to a node, and cannot park", site.label)
	case site.label == labelCap && to == from.id:
		g.Fail("%s cannot go on to itself once it has reached its cap", to)
	case site.many && !site.pattern && slices.ContainsFunc(g.edges(from), func(e edge) bool { return e.label == site.label && e.to == to }):
		g.Fail("%s has %s under %s already", from.id, to, site.label)
	case site.many && site.label == labelBranch && exists:
		g.checkCanBranch(target)
	default:
		g.checkEnterable(to)
	}
}

func (g *graphEdit) checkCanBranch(n graphNode) {
	g.checkEnterable(n.id)
	switch {
	case !n.kind.Traits().Branch:
		g.Fail("only a prompt or a command can be a branch")
	case len(g.edges(n)) > 0:
		g.Fail("a branch has no edges of its own: remove those of %s first", n.id)
	case len(g.edgesTo(n.id)) > 0 || g.String(g.entryPath()) == n.id:
		g.Fail("only its parallel starts a branch: lead the run elsewhere than to %s first", n.id)
	}
}

// AddEdge gives a node one more edge. The label "branch" adds a branch to a parallel. A label that needs a pattern
// is followed by it, as in "stdout_matches ^PASS". An outcome that asks first has a target such as "ask plan".
func (d *Document) AddEdge(from, label, to string) (Change, error) {
	g := d.editGraph()
	g.addEdge(g.node(from), label, orPark(to), placeKey)
	return g.finish(fmt.Sprintf("Lead %s of %s to %s", label, from, orPark(to)), from)
}

func (g *graphEdit) addEdge(n graphNode, label, to string, place splice.Placement) {
	label, pattern, _ := strings.Cut(label, " ")
	to, asks := strings.CutPrefix(to, "ask ")
	site := g.freeSite(n, label)
	g.checkTarget(n, site, to)
	value := splice.Text(to)
	switch {
	case site.pattern && pattern == "":
		g.Fail("%s needs a pattern: write it after the label, as in %s ^PASS", label, label)
	case site.pattern:
		value = splice.Map(splice.Text(pattern).Named("pattern"), value.Named(labelNext))
	case pattern != "":
		g.Fail("a label has only letters, digits, _ and -")
	case asks && !site.outcome:
		g.Fail("only an outcome can ask")
	case asks:
		value = splice.Map(value.Named("ask"))
	}
	if g.Err != nil {
		return
	}
	if site.many {
		g.Append(site.path, value, place)
	} else {
		g.Set(site.path, value, place)
	}
	if g.doc.json && site.outcome && g.outcomeIndex(n, label) < 0 {
		g.Append(n.path.To("outcomes"), splice.Text(label), placeKey)
	}
	// A terminal node takes none of the edges that go by its result.
	if n.isTerminal() && (label == labelNext || site.path.Parent()[len(site.path)-2] == "on") {
		g.Remove(n.path.To("terminal"))
	}
}

// freeSite returns the site for a new edge with that label, and fails the edit if the node cannot have one.
func (g *graphEdit) freeSite(n graphNode, label string) edgeSite {
	sites := g.sites(n)
	i := slices.IndexFunc(sites, func(s edgeSite) bool { return s.label == label })
	switch {
	case !g.canHaveEdges(n):
		g.Fail("%s is a branch or the finally node, so it has no edges", n.id)
	case i >= 0 && !sites[i].many && slices.ContainsFunc(g.edges(n), func(e edge) bool { return e.label == label }):
		g.Fail("%s has an edge %s already: lead that elsewhere", n.id, label)
	case i >= 0:
		return sites[i]
	case !isName(label) || strings.HasPrefix(label, "x-"):
		g.Fail("a label has only letters, digits, _ and -, and does not begin with x-")
	case n.hasOutcomes():
		return g.outcomeSite(n, label)
	case n.kind == loop.Gate && !g.doc.json:
		return edgeSite{label: label, path: n.path.To("on", label)}
	default:
		free, _ := g.doc.FreeEdgeLabels(n.id)
		if free == nil {
			g.Fail("%s has all the edges that it can have", n.id)
		}
		g.Fail("%s cannot have an edge %s: choose one of %s", n.id, label, strings.Join(free, ", "))
	}
	return edgeSite{}
}

func (g *graphEdit) outcomeIndex(n graphNode, label string) int {
	return slices.IndexFunc(g.Get(n.path.To("outcomes")).Elements(), func(v *outline.Value) bool { return v.Text == label })
}

// RemoveEdge removes an edge.
func (d *Document) RemoveEdge(from, label string) (Change, error) {
	g := d.editGraph()
	n := g.node(from)
	switch e := g.edge(n, label); {
	case g.Err != nil:
	case e.required:
		g.Fail("%s must have its %s edge: lead it elsewhere instead", from, label)
	case e.inherited && !e.outcome:
		g.Fail("%s is a default that other nodes share: lead it elsewhere instead, or change the default in the text", label)
	default:
		g.removeEdge(n, e)
	}
	return g.finish(fmt.Sprintf("Remove %s of %s", label, from), from)
}

func (g *graphEdit) removeEdge(n graphNode, e edge) {
	g.Remove(e.entry)
	if g.doc.json && e.outcome {
		g.Remove(n.path.To("outcomes", strconv.Itoa(g.outcomeIndex(n, e.label))))
		g.removeUnusedWildcard(e.label)
		return
	}
	// An empty list or map says nothing, so it goes too.
	for path := e.entry.Parent(); len(path) > len(n.path) || len(path) > 0 && path[0] == labelHuman; path = path.Parent() {
		if v := g.Get(path); v != nil && len(v.Members) == 0 {
			g.Remove(path)
		}
	}
}

// removeUnusedWildcard removes *.OUTCOME from the machine if no step has that outcome, which would be an error.
func (g *graphEdit) removeUnusedWildcard(outcome string) {
	for _, n := range g.nodes() {
		if slices.ContainsFunc(n.value.Get("outcomes").Elements(), func(v *outline.Value) bool { return v.Text == outcome }) {
			return
		}
	}
	g.Remove(splice.Path{"machine", "*." + outcome})
}
