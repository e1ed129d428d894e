package assist

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// finding is a diagnostic with the part of the document that it points at.
type finding struct {
	loop.Diagnostic
	member
	doc        *Document
	start, end int
}

// member is an entry of a map or an item of a list, where it is written. For one that is shared, that is at its anchor.
type member struct {
	outline.Member
	path  splice.Path // empty for the whole file
	index int         // among its neighbours, which tells two equal keys apart
}

func (d *Document) locate(p loop.Diagnostic) finding {
	return finding{Diagnostic: p, member: d.memberAt(p.Span), doc: d, start: d.offset(p.Span.Start), end: d.offset(p.Span.End)}
}

// memberAt returns the innermost member that holds a span.
func (d *Document) memberAt(span loop.Span) (found member) {
	start, end := d.offset(span.Start), d.offset(span.End)
	for in := d.root; in != nil && !in.IsProse(); in = found.Value {
		i := slices.IndexFunc(in.Members, func(m outline.Member) bool {
			return m.Start <= start && start <= m.End && (m.Start < start || end <= m.End || !in.Flow && len(in.Members) == 1)
		})
		if i < 0 {
			break
		}
		key := strconv.Itoa(i)
		if in.Kind == outline.Map {
			key = in.Members[i].Key.String()
		}
		found = member{in.Members[i], found.path.To(key), i}
	}
	return found
}

func (f finding) text() string { return f.doc.text[f.start:f.end] }

func (f finding) onKey() bool { return f.Key != nil && f.start <= f.Key.End }

// value returns the meaning of the scalar that the finding is in.
func (f finding) value() string { return f.Value.Decode(f.doc.text) }

// name returns the member's key, or the text of an item.
func (m member) name() string {
	if m.Key != nil {
		return m.Key.Text
	}
	return m.Value.String()
}

// up returns the path that is some levels above the member's, or that of the whole file.
func (m member) up(levels int) splice.Path { return m.path[:max(len(m.path)-levels, 0)] }

// nodePath returns the path of the node that the member belongs to, in the loop or in a template. It is nil outside a node.
func (m member) nodePath() splice.Path {
	if len(m.path) >= 2 && m.path[0] == "nodes" {
		return m.path[:2]
	}
	if len(m.path) >= 4 && m.path[0] == "templates" {
		return m.path[:4]
	}
	return nil
}

// wording is a diagnostic's message and suggestion, as the patterns of rules see them.
func (f finding) wording() string { return f.Message + " | " + f.Suggestion }

// rule gives the repairs for the diagnostics of some codes whose wording matches a pattern.
type rule struct {
	codes   string // separated by spaces
	pattern string
	repairs func(f finding, groups []string) []repair
}

func allRules() []rule {
	return slices.Concat(textRules(), fieldRules(), valueRules(), placeholderRules(), graphRules())
}

// repairs lists the ways to follow the finding's advice. They have not been tried yet.
func (f finding) repairs(rules []rule) (repairs []repair) {
	// A mistake in another file is shown where the loop names that file, but its advice is for the other file.
	if f.Span.File != f.doc.path || slices.ContainsFunc(f.Notes, func(n loop.Note) bool { return strings.HasPrefix(n.Message, "here in the ") }) {
		return nil
	}
	for _, r := range rules {
		if !slices.Contains(strings.Fields(r.codes), f.Code) || len(f.path) == 0 && !hidesOthers(f.Code) && f.Code != "second-document" {
			continue
		}
		if groups := regexp.MustCompile(r.pattern).FindStringSubmatch(f.wording()); groups != nil {
			repairs = append(repairs, r.repairs(f, groups[1:])...)
		}
	}
	return repairs
}

// hidesOthers reports whether a diagnostic stops the checker from reading the rest of the file.
func hidesOthers(code string) bool { return code == "syntax" || code == "bad-encoding" }

// isGraphError reports whether an error is looked for only once the file has no other kind of error.
func isGraphError(code string) bool {
	return code == "unbounded-cycle" || code == "early-revert" || code == "broken-requirement"
}

// isCuredIn reports whether a new text is free of the finding, and has no error that the change has caused.
func (f finding) isCuredIn(text string, before []loop.Diagnostic) bool {
	after := f.doc.problems(text)
	if hidesOthers(f.Code) {
		// The same mistake may be further down too, where it could not be seen before.
		now := newSource(f.doc.path, text)
		return !slices.ContainsFunc(after, func(p loop.Diagnostic) bool {
			return p.Code == f.Code && (len(text)-now.offset(p.Span.Start) >= len(f.doc.text)-f.start && p.Message == f.Message || p.Span.Start == f.Span.Start && p.Message != f.Message)
		})
	}
	same, allowed, graphWasChecked := 0, map[string]int{}, true
	if f.Severity == loop.Error {
		allowed[f.Code]--
	}
	for _, p := range before {
		if p.Message == f.Message {
			same++
		}
		if p.Severity == loop.Error {
			allowed[p.Code]++
			graphWasChecked = graphWasChecked && isGraphError(p.Code)
		}
	}
	for _, p := range after {
		if p.Message == f.Message {
			same--
		}
		if p.Severity == loop.Error && (graphWasChecked || !isGraphError(p.Code)) {
			allowed[p.Code]--
			if allowed[p.Code] < 0 {
				return false
			}
		}
	}
	return same > 0
}
