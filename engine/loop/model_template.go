package loop

import "strings"

// Template is text with placeholders.
type Template struct {
	Parts []Part
	Span  Span
}

// Part is literal text, or a placeholder if Ref is set.
type Part struct {
	Text string
	Ref  *Ref
}

// Ref is a placeholder.
type Ref struct {
	Path     []string // {{nodes.test.stdout}} is nodes, test, stdout
	Optional bool     // ends in ?
	Raw      bool     // in three braces: pasted into a cmd as code
	Span     Span
}

// Name returns the placeholder's dotted name.
func (r *Ref) Name() string { return strings.Join(r.Path, ".") }

// Refs returns the template's placeholders in order. A nil template has none.
func (t *Template) Refs() []*Ref {
	if t == nil {
		return nil
	}
	var refs []*Ref
	for _, p := range t.Parts {
		if p.Ref != nil {
			refs = append(refs, p.Ref)
		}
	}
	return refs
}
