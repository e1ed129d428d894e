package assist

import (
	"cmp"
	"slices"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Each repair is tried by compiling the file, so a large file with many mistakes is offered only its first ones.
const (
	trialBytes = 256 << 10
	minTrials  = 12
)

// offer is a fix that may be listed.
type offer struct {
	title  string
	line   int  // of its problem; zero if that is in another file
	tried  bool // change compiles the file
	change func() (Change, bool)
}

// Fixes lists the fixes for the problems on the line of pos. If that line has none, it lists those of the whole
// file.
func (d *Document) Fixes(pos loop.Pos) []Change {
	if IsTestFile(d.path) {
		return d.testFixes(pos)
	}
	if d.root.Kind == outline.Empty {
		return []Change{d.starterLoop()}
	}
	offers := d.offers(pos.Line)
	onLine := slices.DeleteFunc(slices.Clone(offers), func(o offer) bool { return o.line != pos.Line })
	if here := d.choose(onLine); here != nil {
		return here
	}
	slices.SortStableFunc(offers, func(a, b offer) int { return cmp.Compare(a.line, b.line) })
	return d.choose(slices.DeleteFunc(offers, func(o offer) bool { return o.line == pos.Line }))
}

func (d *Document) offers(cursorLine int) (offers []offer) {
	ready := func(line int, c Change) {
		offers = append(offers, offer{title: c.Title, line: line, change: func() (Change, bool) { return c, true }})
	}
	problems := d.problems(d.text)
	for _, p := range problems {
		for _, fix := range p.Fixes {
			line := p.Span.Start.Line
			if p.Span.File != d.path {
				line = 0
			}
			ready(line, Change{Title: fix.Title, Detail: p.Message, Edits: fix.Edits})
		}
	}
	for _, m := range d.undeclared() {
		if line := d.pos(m.start).Line; line == cursorLine || len(offers) < maxOffered {
			for _, c := range d.declarationFixes(m.symbol) {
				ready(line, c)
			}
		}
	}
	d.creationFixes(ready)
	d.fieldFixes(problems, ready)
	rules := allRules()
	for _, p := range problems {
		if p.Span.Start.Line == cursorLine || p.Nodes != nil || len(offers) < maxOffered {
			offers = append(offers, d.locate(p).offers(rules, problems, cursorLine)...)
		}
	}
	return offers
}

func (f finding) offers(rules []rule, problems []loop.Diagnostic, cursorLine int) (offers []offer) {
	for _, r := range f.repairs(rules) {
		o := offer{title: r.title, line: f.Span.Start.Line, tried: r.unfinished == nil, change: func() (Change, bool) { return f.try(r, problems) }}
		if slices.ContainsFunc(r.nodes, func(n loop.Span) bool { return n.Start.Line <= cursorLine && cursorLine <= n.End.Line }) {
			o.line = cursorLine
		} else if r.nodes != nil {
			o.line = r.nodes[0].Start.Line
		}
		offers = append(offers, o)
	}
	return offers
}

// choose returns the changes of the offers. It leaves out those that repeat an earlier one, and those that would not cure
// their problem.
func (d *Document) choose(offers []offer) (changes []Change) {
	type listing struct {
		title string
		line  int
	}
	trials, listed := max(trialBytes/(len(d.text)+1), minTrials), map[listing]bool{}
	for _, o := range offers {
		key := listing{o.title, o.line}
		if listed[key] || len(changes) == maxOffered || o.tried && trials == 0 {
			continue
		}
		if o.tried {
			trials--
		}
		c, ok := o.change()
		repeats := func(other Change) bool {
			return slices.Equal(other.Edits, c.Edits) && slices.Equal(other.Files, c.Files)
		}
		if !ok || slices.ContainsFunc(changes, repeats) {
			continue
		}
		c.Line, listed[key] = o.line, true
		changes = append(changes, c)
	}
	return changes
}
