package assist

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// graphRules are for edges, and for the findings about the whole graph.
func graphRules() []rule {
	return []rule{
		{"cap-across-items", ``, countPerItem},
		{"unhandled-failure", ``, parkFailures},
		{"shadowed-edge", ``, removalOfEdge},
		{"shadowed-edge", `is terminal`, func(f finding, _ []string) []repair {
			return removing("Remove terminal", f.nodePath().To("terminal"))
		}},
		{"bad-target", `which is the finally node`, removalOfEdge},
		{"bad-target", `would reset its own count`, removal},
		{"bad-target", `give (\S+) a max_visits`, func(_ finding, id []string) []repair { return givingCap(splice.Path{"nodes", id[0]}) }},
		{"bad-target", `only a node that writes a document can ask`, func(f finding, _ []string) []repair {
			return setting("Lead it to park", f.up(1), splice.Text(park))
		}},
		{"bad-branch", `\| (?:start at|lead it to|revert to) (\S+)$`, changeTo},
		{"bad-branch", `list it once|cannot be a branch`, func(f finding, _ []string) []repair {
			return removing("Take "+f.value()+" out of the branches", f.path)
		}},
		{"bad-branch", `and (\S+) would use the session`, func(f finding, id []string) []repair { return f.givingSession(id[0], id[0]) }},
		{"shared-session", `^(\S+) and`, func(f finding, agent []string) []repair { return f.givingSession(f.name(), agent[0]) }},
		{"cap-cycle unbounded-cycle", `in a circle|nothing runs on this cycle`, func(f finding, _ []string) []repair { return setting("Lead it to park", f.path, splice.Text(park)) }},
		{"unrouted-value", `allows "(.*?)" for`, func(f finding, value []string) []repair {
			return setting("Add the outcome "+value[0]+", which parks", f.path.To(value[0]), splice.Text(park))
		}},
		{"unreachable", ``, func(f finding, _ []string) []repair {
			return one("Remove the node "+f.name(), func(g *graphEdit) {
				if f.path[0] != "nodes" {
					g.Fail("other instances of the template may use the node")
				}
				g.RemoveWithComments(f.path)
			})
		}},
		{"unbounded-cycle", `max_visits without visits_per`, func(f finding, _ []string) (repairs []repair) {
			for _, step := range f.Path {
				if f.doc.root.Get("nodes").Get(step.From).Get("visits_per") != nil {
					repairs = append(repairs, removing("Remove visits_per from "+step.From, splice.Path{"nodes", step.From, "visits_per"})...)
				}
			}
			return repairs
		}},
	}
}

// removalOfEdge removes the edge whose target the finding points at. One under defaults stays, since it serves other nodes.
func removalOfEdge(f finding, _ []string) []repair {
	node, path := f.nodePath(), f.path
	if node == nil {
		return nil
	}
	if f.name() == labelNext && len(path) > len(node)+1 {
		path = f.up(1) // The pattern goes with its target.
	}
	return removing("Remove the edge to "+f.value(), path)
}

// givingSession moves a node to a new session, whose name is that of its present one with a suffix.
func (f finding) givingSession(id, suffix string) []repair {
	old := f.doc.root.Get("nodes").Get(id).Get("session")
	if old == nil {
		return nil
	}
	name := old.Text + "-" + suffix
	return one("Give "+id+" the session "+name, func(g *graphEdit) {
		g.set(splice.Path{"nodes", id, "session"}, splice.Text(name))
		if g.Root.Get("sessions").Get(name) == nil {
			g.set(splice.Path{"sessions", name}, splice.Map())
		}
	})
}

// affected returns the compiled loop, and the nodes that a finding about several nodes is about.
func (f finding) affected() (l *loop.Loop, nodes []*loop.Node) {
	l, _ = Check(f.doc.path, f.doc.text, f.doc.open)
	if l == nil {
		return nil, nil
	}
	for _, id := range f.Nodes {
		nodes = append(nodes, l.Node(id))
	}
	return l, nodes
}

func bodiesOf(nodes []*loop.Node) (bodies []loop.Span) {
	for _, n := range nodes {
		bodies = append(bodies, n.Body)
	}
	return bodies
}

// countPerItem adds visits_per to all the nodes that lack it, or to one of them.
func countPerItem(f finding, _ []string) (repairs []repair) {
	l, nodes := f.affected()
	add := func(title string, nodes []*loop.Node) {
		repairs = append(repairs, repair{title: title, nodes: bodiesOf(nodes), edit: func(g *graphEdit) { g.addVisitsPer(l, nodes) }})
	}
	if len(nodes) > 1 {
		add(fmt.Sprintf("Add visits_per to all %d nodes", len(nodes)), nodes)
	}
	for _, n := range nodes {
		add("Add visits_per: "+n.List+" to "+n.ID, []*loop.Node{n})
	}
	return repairs
}

// addVisitsPer makes each of the nodes count its visits for each item of its own list. A node of a template is changed
// there, which must then be right for every instance.
func (g *graphEdit) addVisitsPer(l *loop.Loop, nodes []*loop.Node) {
	written := func(n *loop.Node) string {
		if each := l.Node(n.List); each != nil && n.Instance != nil && each.Instance == n.Instance {
			return g.doc.memberAt(each.Span).name()
		}
		return n.List
	}
	var maps []splice.Path
	var entries []splice.Value
	for _, n := range nodes {
		list := written(n)
		if n.Instance != nil && slices.ContainsFunc(l.Nodes, func(twin *loop.Node) bool { return twin.Span == n.Span && written(twin) != list }) {
			g.Fail("the instances of the template are not in the same list")
		}
		maps, entries = append(maps, g.doc.memberAt(n.Span).path), append(entries, splice.Text(list).Named("visits_per"))
	}
	g.AddToEach(maps, entries, placeKey)
}

// parkFailures parks the run after a failure of any node, or of one.
func parkFailures(f finding, _ []string) []repair {
	_, nodes := f.affected()
	repairs := []repair{{title: "Park the run when a node fails", nodes: bodiesOf(nodes), edit: func(g *graphEdit) {
		g.set(splice.Path{"defaults", labelError}, splice.Text(park))
	}}}
	for _, n := range nodes {
		repairs = append(repairs, repair{title: "Park the run when " + n.ID + " fails", nodes: []loop.Span{n.Body}, edit: func(g *graphEdit) {
			g.set(g.doc.memberAt(n.Span).path.To("on", labelFailure), splice.Text(park))
		}})
	}
	return repairs
}
