package assist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
)

// arrival is an edge with the node that it leaves.
type arrival struct {
	edge
	from graphNode
}

// edgesTo lists the edges of other nodes that lead to a node.
func (g *graphEdit) edgesTo(id string) (arrivals []arrival) {
	for _, n := range g.nodes() {
		for _, e := range g.edges(n) {
			if e.to == id && n.id != id {
				arrivals = append(arrivals, arrival{e, n})
			}
		}
	}
	return arrivals
}

// DeleteNode removes a node with its own comments, and leads the edges that led to it to its successor. If it has none,
// they are removed. An edge that its node cannot do without keeps the name, as do placeholders and requirements; the
// checker points at them, and the change's Detail counts them.
func (d *Document) DeleteNode(id string) (Change, error) {
	g := d.editGraph()
	n := g.node(id)
	g.checkNotInTemplate(id)
	if g.Err != nil {
		return Change{}, g.Err
	}
	successor := ""
	if e, ok := g.mainEdge(n); ok && e.to != id {
		successor = e.to
	}
	g.RemoveWithComments(n.path)
	if d.json {
		g.removeFromMachine(n)
	}
	g.reconnect(id, successor)
	g.replaceInSettings(id, successor)
	g.reportRemainingUses(id)
	return g.finish("Delete "+id, successor)
}

func (g *graphEdit) checkNotInTemplate(id string) {
	for _, m := range g.doc.names {
		if m.symbol == (symbol{node, id}) && (g.Root.Get("templates").Has(m.start) || g.Root.Get("instances").Has(m.start)) {
			g.Fail("a template or its instance names %s on line %d: change that in the text first", id, g.doc.pos(m.start).Line)
		}
	}
}

// removeFromMachine removes what the JSON dialect says about a state outside its own entry.
func (g *graphEdit) removeFromMachine(n graphNode) {
	for _, key := range keysOf(g.Root.Get("machine")) {
		if strings.HasPrefix(key, n.id+".") {
			g.Remove(splice.Path{"machine", key})
		}
	}
	for _, outcome := range n.value.Get("outcomes").Elements() {
		g.removeUnusedWildcard(outcome.Text)
	}
	g.Remove(splice.Path{labelHuman, n.id})
}

// reconnect leads the edges that led to id to its successor, or removes those that cannot lead there.
func (g *graphEdit) reconnect(id, successor string) {
	var targets, parked []splice.Path
	var dropped []arrival
	for _, a := range g.edgesTo(id) {
		if a.inherited {
			wildcard := splice.Path{"machine", "*." + a.label}
			a.entry, a.target = wildcard, wildcard.To(a.target[len(wildcard):]...)
		}
		switch {
		case g.canLead(a, successor) && a.asks() && successor == park:
			parked = append(parked, a.entry)
		case g.canLead(a, successor):
			targets = append(targets, a.target)
		case !a.required && !a.outcome:
			dropped = append(dropped, a)
		}
	}
	g.SetAll(slices.Concat(targets, parked), successor)
	// The last item of a list goes first, so that the others keep their indexes.
	for _, a := range slices.Backward(dropped) {
		g.removeEdge(a.from, a.edge)
	}
}

func (g *graphEdit) canLead(a arrival, to string) bool {
	switch {
	case to == "" || to == park && !a.parks || a.label == labelCap && to == a.from.id:
		return false
	case a.many && !a.pattern:
		return a.label == labelHuman && !slices.ContainsFunc(g.edges(a.from), func(e edge) bool { return e.label == labelHuman && e.to == to })
	}
	return true
}

// replaceInSettings deals with the fields other than edges that name a deleted node.
func (g *graphEdit) replaceInSettings(id, successor string) {
	replace := func(path splice.Path, with string) {
		if g.String(path) == id && with == "" {
			g.Remove(path)
		} else if g.String(path) == id {
			g.set(path, splice.Text(with))
		}
	}
	// Failures that no longer have a handler wait for a person, and do not go on as if they had been handled.
	replace(splice.Path{"defaults", labelError}, park)
	replace(splice.Path{"defaults", labelCap}, park)
	replace(splice.Path{"finally"}, "")
	if successor == park {
		successor = ""
	}
	replace(g.entryPath(), successor)
	for _, n := range g.nodes() {
		if n.value.Get("visits_per").String() == id {
			replace(n.path.To("visits_per"), "")
		}
	}
}

func (g *graphEdit) reportRemainingUses(id string) {
	after := New(g.doc.path, g.Text, g.doc.open)
	uses := slices.DeleteFunc(after.names, func(m mention) bool { return m.symbol != symbol{node, id} })
	if len(uses) == 1 {
		g.detail = fmt.Sprintf("Line %d still names %s", after.pos(uses[0].start).Line, id)
	} else if len(uses) > 1 {
		g.detail = fmt.Sprintf("%d places still name %s, the first on line %d", len(uses), id, after.pos(uses[0].start).Line)
	}
}
