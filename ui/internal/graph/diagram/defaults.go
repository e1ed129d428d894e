package diagram

import (
	"cmp"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/graph/layout"
)

// defaultTargets holds where the edges that no node writes out lead, by their kind. An empty target is park.
type defaultTargets map[loop.EdgeKind]string

// findDefaults returns the commonest target of each kind of inherited edge. Edges to other targets are drawn.
func findDefaults(nodes []*Node) defaultTargets {
	type way struct {
		kind loop.EdgeKind
		to   string
	}
	targets, counts := defaultTargets{}, map[way]int{}
	someCapEnds := false
	for _, n := range nodes {
		for _, m := range n.Members {
			someCapEnds = someCapEnds || endsAtCap(m) && !writtenIn(m, m.CapSpan)
			for _, e := range m.Edges {
				if !Inherited(m, e) {
					continue
				}
				counts[way{e.Kind, e.To}]++
				if counts[way{e.Kind, e.To}] >= counts[way{e.Kind, targets[e.Kind]}] {
					targets[e.Kind] = e.To
				}
			}
		}
	}
	if someCapEnds && targets[loop.OnCap] == "" {
		delete(targets, loop.OnCap) // The footer must not say that all caps park.
	}
	return targets
}

// endsAtCap reports whether the run ends when the node has used up its visits.
func endsAtCap(m *loop.Node) bool {
	_, leadsOn := m.Edge(loop.OnCap, "")
	return m.MaxVisits > 0 && !leadsOn
}

// Inherited reports whether an edge comes from the loop's defaults or from the built-in ones.
func Inherited(m *loop.Node, e loop.Edge) bool {
	return e.Kind == loop.OnError || e.Kind == loop.OnCap && !writtenIn(m, e.Span)
}

// writtenIn reports whether a span lies in the node's declaration, after its id.
func writtenIn(m *loop.Node, s loop.Span) bool {
	compare := func(a, b loop.Pos) int { return cmp.Or(a.Line-b.Line, a.Col-b.Col) }
	return compare(m.Span.Start, s.Start) < 0 && compare(s.Start, m.Body.End) <= 0
}

func (t defaultTargets) covers(m *loop.Node, e loop.Edge) bool {
	return Inherited(m, e) && t[e.Kind] == e.To
}

func (t defaultTargets) sentence() string {
	verb := func(to string) string {
		if to == "" {
			return " park"
		}
		return " go to " + layout.Fit(to, maxTarget)
	}
	onError, hasError := t[loop.OnError]
	onCap, hasCap := t[loop.OnCap]
	var parts []string
	if hasError {
		parts = append(parts, "failures"+verb(onError))
	}
	if hasCap {
		parts = append(parts, "caps"+verb(onCap))
	}
	switch {
	case parts == nil:
		return ""
	case hasError && hasCap && onError == onCap:
		return "failures and caps" + verb(onCap) + " unless shown"
	}
	return strings.Join(parts, " and ") + " unless shown"
}
