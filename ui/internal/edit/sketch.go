package edit

import (
	"cmp"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// nodeProblems returns the worst problem of each node that has one. A problem is a node's if it lies in the node's
// text, in the instance that made the node, or at the target of one of its own edges, which a JSON loop has elsewhere.
// The diagnostics must be in the order of the file.
func nodeProblems(l *loop.Loop, diagnostics []loop.Diagnostic) map[string]loop.Severity {
	worst := map[string]loop.Severity{}
	if l == nil || len(diagnostics) == 0 {
		return worst
	}
	instances := map[loop.Span]bool{}
	for _, n := range l.Nodes {
		if n.Instance != nil {
			instances[n.Instance.Span] = true
		}
	}
	for _, n := range l.Nodes {
		for _, span := range ownSpans(n) {
			for _, d := range diagnosticsIn(diagnostics, span) {
				// The nodes of all instances share a template's text, so a note says which instance is meant.
				note := slices.IndexFunc(d.Notes, func(note loop.Note) bool { return instances[note.Span] })
				ofOtherInstance := note >= 0 && n.Instance != nil && d.Notes[note].Span != n.Instance.Span
				if !ofOtherInstance && worst[n.ID] != loop.Error {
					worst[n.ID] = d.Severity
				}
			}
		}
	}
	return worst
}

func ownSpans(n *loop.Node) []loop.Span {
	spans := []loop.Span{n.Body}
	if n.Instance != nil {
		spans = append(spans, n.Instance.Span)
	}
	for _, e := range n.Edges {
		if e.Kind != loop.OnError && e.Kind != loop.OnCap { // These may come from the defaults, which are no one node's.
			spans = append(spans, e.Span)
		}
	}
	return spans
}

// diagnosticsIn returns those of the sorted diagnostics that start within the span.
func diagnosticsIn(sorted []loop.Diagnostic, span loop.Span) []loop.Diagnostic {
	firstFrom := func(at loop.Pos) int {
		i, _ := slices.BinarySearchFunc(sorted, at, func(d loop.Diagnostic, at loop.Pos) int {
			return cmp.Or(cmp.Compare(d.Span.File, span.File), cmp.Compare(d.Span.Start.Line, at.Line), cmp.Compare(d.Span.Start.Col, at.Col))
		})
		return i
	}
	start := firstFrom(span.Start)
	return sorted[start:max(start, firstFrom(span.End))]
}

// ghostSpan returns where the text first names id, if the loop leads to id but has no such node. For a branch, it is
// the id of the parallel.
func ghostSpan(l *loop.Loop, id string) (loop.Span, bool) {
	if id == "" || l.Node(id) != nil {
		return loop.Span{}, false
	}
	for _, n := range l.Nodes {
		if i := slices.IndexFunc(n.Edges, func(e loop.Edge) bool { return e.To == id }); i >= 0 {
			return n.Edges[i].Span, true
		}
		if slices.Contains(n.Branches, id) {
			return n.Span, true
		}
	}
	return loop.Span{}, false
}
