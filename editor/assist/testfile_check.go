package assist

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

// checkTest plays the cases of a test file. What keeps them from running is an error, and a case that fails is a
// warning, because every case fails while it is being typed.
func checkTest(path, text string, unsaved map[string]string) (found []loop.Diagnostic) {
	report := rehearse.RunUnsaved(path, withTexts(unsaved, map[string]string{path: text}))
	for _, d := range report.Faults {
		if d.Span.File == path || found == nil {
			found = append(found, d)
		} else if first := &found[0]; first.Suggestion == "" { // The loop's errors are reported in the loop.
			first.Suggestion = fmt.Sprintf("correct its line %d: %s", d.Span.Start.Line, d.Message)
		}
	}
	for _, c := range report.Cases {
		for _, d := range c.Failures {
			d.Severity, d.Suggestion = loop.Warning, cmp.Or(d.Suggestion, "change the case, or the loop")
			found = append(found, d)
		}
	}
	return found
}

// testFixes is Fixes for a test file. For a name that the loop does not have, as after a rename by hand, it offers
// each of the loop's names, and first those that the file does not use.
func (d *Document) testFixes(pos loop.Pos) (fixes []Change) {
	if d.root.Kind == outline.Empty {
		return d.testSnippets()
	}
	for _, p := range d.problems(d.text) {
		for _, fix := range p.Fixes {
			fixes = append(fixes, Change{Title: fix.Title, Detail: p.Message, Edits: fix.Edits})
		}
	}
	unknown := slices.DeleteFunc(slices.Clone(d.names), func(m mention) bool {
		return slices.ContainsFunc(m.of.names, func(o mention) bool { return o.declares && o.symbol == m.symbol })
	})
	unknown = inOrder(unknown)
	if len(unknown) == 0 {
		return fixes
	}
	wrong := unknown[max(slices.IndexFunc(unknown, func(m mention) bool { return d.pos(m.start).Line == pos.Line }), 0)]
	var used []Change
	for _, name := range wrong.of.declared(wrong.noun) {
		c := Change{Title: fmt.Sprintf("Change every %s to %s", wrong.name, name), Detail: fmt.Sprintf("The loop has no %s %q", wrong.noun, wrong.name)}
		for _, m := range unknown {
			if m.symbol == wrong.symbol && m.of.path == wrong.of.path {
				c.Edits = append(c.Edits, loop.Edit{Span: d.span(m.start, m.end), Text: name})
			}
		}
		if slices.ContainsFunc(d.names, func(m mention) bool { return m.symbol == symbol{wrong.noun, name} && m.of.path == wrong.of.path }) {
			used = append(used, c)
		} else {
			fixes = append(fixes, c)
		}
	}
	fixes = append(fixes, used...)
	return fixes[:min(len(fixes), maxOffered)]
}

// inOrder sorts the mentions of one file, and drops those that an alias repeats.
func inOrder(all []mention) []mention {
	slices.SortStableFunc(all, func(a, b mention) int { return cmp.Compare(a.start, b.start) })
	return slices.CompactFunc(all, func(a, b mention) bool { return a.start == b.start })
}
