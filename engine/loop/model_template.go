package loop

import (
	"slices"
	"strings"
)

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
	// ThisItem is set for {{nodes.ID.this_item.OUTPUT}}, which reads only a visit that was made for the item in
	// hand. Path leaves out the word this_item.
	ThisItem bool
	Span     Span

	itemWord string // thisItem or anyItem, if the placeholder has one
}

// The words that may follow the node's id in a placeholder.
const (
	thisItem = "this_item" // sets Ref.ThisItem
	anyItem  = "any_item"  // changes no value, but tells the checker that an earlier item's output is wanted
)

// Name returns the placeholder's dotted name, as it is written.
func (r *Ref) Name() string { return strings.Join(r.written(), ".") }

func (r *Ref) written() []string {
	if r.itemWord != "" {
		return slices.Insert(slices.Clone(r.Path), 2, r.itemWord)
	}
	return r.Path
}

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
