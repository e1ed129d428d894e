package rehearse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// excerptLength is how many runes of a long text a failure quotes.
const excerptLength = 400

func excerpt(text string) string {
	if runes := []rune(text); len(runes) > excerptLength {
		return string(runes[:excerptLength]) + "…"
	}
	return text
}

// wrongPath reports where the run left the expected path. A run that is not complete may fall short of it.
func (t *caseRun) wrongPath(complete bool) []loop.Diagnostic {
	got, same := pathOf(t.state), 0
	for same < min(len(got), len(t.Path)) && got[same] == t.Path[same].Value {
		same++
	}
	switch {
	case t.Path == nil:
	case same < len(got) && same < len(t.Path):
		return t.failureWithNotes(t.Path[same].Span, fmt.Sprintf("visit %d is to %s, not %s", same+1, got[same], t.Path[same].Value), "", same+1)
	case same < len(got):
		at := t.Name.Span
		if same > 0 {
			at = t.Path[same-1].Span
		}
		return t.failureWithNotes(at, "the path ends here, but the run went on to "+got[same], "", same+1)
	case same < len(t.Path) && complete:
		return t.failureWithNotes(t.Path[same].Span, fmt.Sprintf("%s was not reached: %s", t.Path[same].Value, t.describePosition()), "", same+1)
	}
	return nil
}

func (t *caseRun) wrongStatus() []loop.Diagnostic {
	if want := t.Status.Value; want != "" && want != t.status() {
		return t.failureWithNotes(t.Status.Span, fmt.Sprintf("the status is %s, not %s: %s", t.status(), want, t.describePosition()), "", len(t.state.Visits)+1)
	}
	return nil
}

func (t *caseRun) wrongPrompts() []loop.Diagnostic {
	var failures []loop.Diagnostic
	for _, p := range t.Prompts {
		prompt, made := t.prompts[p.Node.Value]
		if !made {
			failures = append(failures, newError(p.Node.Span, p.Node.Value+" had no prompt; the path was "+excerpt(strings.Join(pathOf(t.state), ", ")), ""))
			continue
		}
		for _, want := range p.Contains {
			if !strings.Contains(prompt, want.Value) {
				d := newError(want.Span, fmt.Sprintf("the last prompt of %s does not contain %q", p.Node.Value, excerpt(want.Value)), "")
				d.Notes = []loop.Note{{Span: scriptedNode(t.loop, p.Node.Value).Span, Message: fmt.Sprintf("it is %q", excerpt(prompt))}}
				failures = append(failures, d)
			}
		}
	}
	return failures
}

// failureWithNotes returns a failure with notes on the edges that led to a visit. If visit is past the last one,
// the notes lead to where the run is now.
func (t *caseRun) failureWithNotes(at loop.Span, message, suggestion string, visit int) []loop.Diagnostic {
	d := newError(at, message, suggestion)
	if v := t.state.Visit(visit - 1); v != nil && len(v.Problems) > 0 {
		n, what := t.loop.Node(v.Node), "document"
		if n.Writes == "" {
			what = "answer"
		}
		d.Notes = []loop.Note{{Span: n.Span, Message: fmt.Sprintf("the %s of %s was %s: %s", what, n.ID, v.Outcome, strings.Join(v.Problems, "; "))}}
	}
	for _, step := range t.state.History[t.movesBefore(visit-1):t.movesBefore(visit)] {
		n := t.loop.Node(step.From)
		if n == nil || step.Edge == "" {
			continue
		}
		note := loop.Note{Span: n.Span, Message: fmt.Sprintf("%s took its edge %s, which leads to %s", n.ID, step.Edge, cmp.Or(step.To, "park"))}
		if i := slices.IndexFunc(n.Edges, func(e loop.Edge) bool { return e.Label == step.Edge && e.To == step.To }); i >= 0 {
			note.Span = n.Edges[i].Span
		}
		d.Notes = append(d.Notes, note)
	}
	return []loop.Diagnostic{d}
}

// movesBefore returns the number of steps in the history before a visit.
func (t *caseRun) movesBefore(visit int) int {
	switch {
	case visit < 1:
		return 0
	case visit > len(t.moves):
		return len(t.state.History)
	}
	return t.moves[visit-1]
}
