package assist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// The targets that are not nodes, and the labels that need special care.
const (
	park  = "park"
	abort = "abort"

	labelNext    = "next"
	labelSuccess = "exit_0"
	labelFailure = "exit_non_zero"
	labelDefault = "default"
	labelError   = "on_error"
	labelCap     = "on_cap"
	labelHuman   = "human"
	labelBranch  = "branch"
	labelItem    = "item"
	labelOK      = "ok"
)

// edgeSite is where and how the edges with one label are written.
type edgeSite struct {
	label    string
	path     splice.Path
	required bool // the node must have the edge
	many     bool // the path holds a list of edges
	pattern  bool // each is a map of pattern and next
	outcome  bool
	parks    bool // it may lead to park
}

// edge is a way out of a node, or a branch.
type edge struct {
	edgeSite
	to        string
	entry     splice.Path // all of its text
	target    splice.Path // the name in that text
	inherited bool        // it comes from defaults or from *.OUTCOME, so nothing is at its paths yet
}

func (e edge) asks() bool { return e.outcome && len(e.target) > len(e.entry) }

// sites lists the places at which a node has edges or can have them, the most usual first.
func (g *graphEdit) sites(n graphNode) (sites []edgeSite) {
	if g.doc.json {
		return g.jsonSites(n)
	}
	add := func(site edgeSite, under splice.Path, labels ...string) {
		for _, label := range labels {
			site.label, site.path = label, under.To(label)
			sites = append(sites, site)
		}
	}
	on, routed := n.path.To("on"), n.hasOutcomes()
	switch {
	case n.kind == loop.Gate:
		add(edgeSite{required: true}, on, loop.Approve, loop.Reject)
		add(edgeSite{}, on, slices.DeleteFunc(keysOf(n.value.Get("on")), func(key string) bool { return key == loop.Approve || key == loop.Reject })...)
	case n.kind == loop.Each:
		add(edgeSite{required: true, parks: true}, on, labelItem, "done")
	case n.kind == loop.If:
		add(edgeSite{required: true, parks: true}, n.path, "then", "else")
	case n.kind == loop.Parallel:
		sites = append(sites, edgeSite{label: labelBranch, path: n.path.To("branches"), many: true})
	case routed:
		add(edgeSite{outcome: true, parks: true}, n.path.To("outcomes"), keysOf(n.value.Get("outcomes"))...)
	}
	// A node with outcomes must not have these edges, but if it does, they can be removed. The type may be misspelt.
	if (n.takes(labelNext) || n.kind.Traits().Glyph == "") && (!routed || n.has(labelNext) || n.has("on")) {
		add(edgeSite{parks: true}, n.path, labelNext)
		add(edgeSite{parks: true}, on, labelFailure, labelSuccess, labelDefault)
		if n.kind == loop.Commit {
			add(edgeSite{parks: true}, on, "unchanged")
		}
		if !n.kind.Traits().Container {
			add(edgeSite{parks: true, many: true, pattern: true}, on, "stdout_matches", "stderr_matches")
		}
	}
	if n.takes(labelCap) && (n.kind != loop.If || n.has("max_visits") || n.has(labelCap)) {
		add(edgeSite{parks: true}, n.path, labelCap)
	}
	if n.takes(labelHuman) {
		add(edgeSite{many: true}, n.path, labelHuman)
	}
	return sites
}

func (g *graphEdit) jsonSites(n graphNode) (sites []edgeSite) {
	if n.kind == loop.Gate {
		for _, label := range []string{loop.Approve, loop.Reject} {
			sites = append(sites, edgeSite{label: label, path: splice.Path{"machine", n.id + "." + label}, required: true})
		}
		return sites
	}
	for _, outcome := range n.value.Get("outcomes").Elements() {
		sites = append(sites, g.outcomeSite(n, outcome.Text))
	}
	return append(sites, edgeSite{label: labelHuman, path: splice.Path{labelHuman, n.id}, many: true})
}

func (g *graphEdit) outcomeSite(n graphNode, label string) edgeSite {
	site := edgeSite{label: label, path: n.path.To("outcomes", label), outcome: true, parks: true}
	if g.doc.json {
		site.path = splice.Path{"machine", n.id + "." + label}
	}
	return site
}

func keysOf(v *outline.Value) (keys []string) {
	for _, p := range v.Entries() {
		keys = append(keys, p.Key.Text)
	}
	return keys
}

// valueAt returns the value at a site, without a search among all nodes where the site is inside its node.
func (g *graphEdit) valueAt(n graphNode, site edgeSite) *outline.Value {
	if g.doc.json {
		return g.Get(site.path)
	}
	v := n.value
	for _, key := range site.path[len(n.path):] {
		v = v.Get(key)
	}
	return v
}

// edges lists the edges that are written for a node, and its branches.
func (g *graphEdit) edges(n graphNode) (edges []edge) {
	for _, site := range g.sites(n) {
		v := g.valueAt(n, site)
		if shared := g.Root.Get("machine").Get("*." + site.label); v.IsNull() && site.outcome && shared != nil {
			e := g.edgeAt(site, site.path, shared)
			e.inherited = true
			edges = append(edges, e)
		} else if site.many && v != nil && v.Kind == outline.List {
			for i, item := range v.Items {
				edges = append(edges, g.edgeAt(site, site.path.To(strconv.Itoa(i)), item))
			}
		} else if !v.IsNull() {
			edges = append(edges, g.edgeAt(site, site.path, v))
		}
	}
	return slices.DeleteFunc(edges, func(e edge) bool {
		return e.label == labelCap && e.to == abort && g.Root.Get("nodes").Get(abort) == nil
	})
}

func (g *graphEdit) edgeAt(site edgeSite, entry splice.Path, v *outline.Value) edge {
	e := edge{edgeSite: site, entry: entry, target: entry}
	if site.pattern {
		e.target, v = entry.To(labelNext), v.Get(labelNext)
	} else if site.outcome && v.Get("ask") != nil {
		e.target, v = entry.To("ask"), v.Get("ask")
	}
	e.to = strings.TrimSpace(v.Decode(g.Text))
	return e
}

// defaultEdges lists the edges that a node gets from defaults, each with the site at which the node can have its own.
// One that the node cannot have has no path.
func (g *graphEdit) defaultEdges(n graphNode) (edges []edge) {
	add := func(label, to string, path splice.Path) {
		edges = append(edges, edge{edgeSite{label: label, path: path, parks: true}, to, path, path, true})
	}
	if g.doc.json && n.kind == loop.Prompt {
		add(labelCap, park, nil)
	}
	if g.doc.json || !g.canHaveEdges(n) {
		return edges
	}
	on, onError := n.value.Get("on"), g.String(splice.Path{"defaults", labelError})
	hasPatterns := on.Get("stdout_matches") != nil || on.Get("stderr_matches") != nil
	switch {
	case onError == "" || !n.takes(labelNext) || n.has("writes") || !on.Get(labelFailure).IsNull() || !on.Get(labelDefault).IsNull():
	case n.isTerminal() && onError == n.id:
	case n.has("route") || n.isTerminal() || hasPatterns && on.Get(labelSuccess).IsNull():
		add(labelError, onError, nil)
	case hasPatterns: // exit_non_zero would be tried before the patterns.
		add(labelError, onError, n.path.To("on", labelDefault))
	default:
		add(labelError, onError, n.path.To("on", labelFailure))
	}
	onCap := g.String(splice.Path{"defaults", labelCap})
	if onCap == n.id {
		onCap = ""
	}
	if n.has("writes") {
		onCap = cmp.Or(onCap, park)
	}
	if onCap != "" && onCap != abort && n.takes(labelCap) && !n.has(labelCap) && (n.kind != loop.If || n.has("max_visits")) {
		add(labelCap, onCap, n.path.To(labelCap))
	}
	return edges
}

// edge returns a node's edge by the name that EdgeName gives it, and fails the edit if there is none.
func (g *graphEdit) edge(n graphNode, name string) edge {
	label, number, _ := strings.Cut(name, "#")
	skip, _ := strconv.Atoi(number)
	for _, e := range slices.Concat(g.edges(n), g.defaultEdges(n)) {
		if e.label != label {
			continue
		}
		if skip <= 1 {
			return e
		}
		skip--
	}
	g.Fail("%s has no edge %s", n.id, name)
	return edge{}
}

// mainEdge returns the edge by which a run goes on if all is well.
func (g *graphEdit) mainEdge(n graphNode) (edge, bool) {
	edges := g.edges(n)
	if n.hasOutcomes() {
		edges = slices.DeleteFunc(edges, func(e edge) bool { return !e.outcome })
		if i := slices.IndexFunc(edges, func(e edge) bool { return e.to != park && e.to != n.id && !e.asks() }); i >= 0 {
			return edges[i], true
		}
	}
	for _, label := range g.mainLabels(n) {
		if i := slices.IndexFunc(edges, func(e edge) bool { return e.label == label }); i >= 0 && !n.isTerminal() {
			return edges[i], true
		}
	}
	return edge{}, false
}

// mainLabels lists the labels that a node's main edge can have, in the order in which they resolve. A new one gets
// the last.
func (g *graphEdit) mainLabels(n graphNode) []string {
	switch {
	case n.kind == loop.Gate:
		return []string{loop.Approve}
	case n.kind == loop.If:
		return []string{"then"}
	case n.kind == loop.Each:
		return []string{"done"}
	case n.kind == loop.Stop:
		return nil
	case n.hasOutcomes():
		return []string{labelOK}
	case n.value.Get("on").Get(labelFailure) != nil && !n.has(labelNext) && n.value.Get("on").Get(labelDefault) == nil:
		return []string{labelSuccess}
	}
	return []string{labelSuccess, labelDefault, labelNext}
}
