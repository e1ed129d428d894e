// Package outline finds the keys and values of YAML or JSON that is being typed.
// Unlike a parser it never fails: an unclosed quote or bracket ends where the indentation decreases.
package outline

import "strings"

// Kind is the shape of a value.
type Kind int

// The kinds.
const (
	Empty Kind = iota
	Scalar
	List
	Map
)

// Value is a part of the text, with offsets in bytes. An alias shares the Value of its anchor.
type Value struct {
	Kind       Kind
	Start, End int    // for a scalar, without its quotes
	Text       string // of a scalar, as written
	Quoted     bool
	Flow       bool   // in brackets or braces of its own
	Aliased    bool   // an alias refers to it
	Header     string // of a block scalar: its first line, from the | or >
	Indent     int    // of a block scalar: the column of its key or dash
	Items      []*Value
	Pairs      []Pair
	Members    []Member // the items or entries as they are written, with << and x- keys and without merged ones
}

// Member is an item of a list or an entry of a map, with the text that it takes up.
type Member struct {
	Pair           // an item has no Key
	Start      int // of its key or dash, or of an item in brackets
	ValueStart int // past any anchor, at a quote, a block scalar's header or an alias
	End        int
}

// IsProse reports whether what looks like keys without colons may be a plain value on lines of its own.
// Only the field that it belongs to can tell.
func (v *Value) IsProse() bool {
	return v != nil && !v.Flow && len(v.Pairs) > 0 && v.Pairs[0].Value == nil
}

// outerStart is like Start, but includes a quote or a block scalar's header.
func (v *Value) outerStart() int {
	if v.Quoted {
		return v.Start - 1
	}
	return v.Start - len(v.Header)
}

// Pair is an entry of a map. Its Value is nil while the key has no colon.
type Pair struct{ Key, Value *Value }

// Get returns a map's value for a key, or nil.
func (v *Value) Get(key string) *Value {
	for _, p := range v.Entries() {
		if p.Key.Text == key {
			return p.Value
		}
	}
	return nil
}

// Entries returns a map's entries, with those that it merges in.
func (v *Value) Entries() []Pair {
	if v == nil {
		return nil
	}
	return v.Pairs
}

// resolveMerges resolves a finished map's merge keys, and drops the keys that begin with x-.
func (v *Value) resolveMerges() {
	var pairs, merged []Pair
	seen := map[string]bool{}
	for _, p := range v.Pairs {
		if p.Key.Text == "<<" {
			for _, base := range p.Value.Elements() {
				merged = append(merged, base.Pairs...)
			}
		} else if !strings.HasPrefix(p.Key.Text, "x-") {
			pairs, seen[p.Key.Text] = append(pairs, p), true
		}
	}
	for _, p := range merged {
		if !seen[p.Key.Text] {
			pairs, seen[p.Key.Text] = append(pairs, p), true
		}
	}
	v.Pairs = pairs
}

// Elements returns a list's items. Any other value counts as a list of one.
func (v *Value) Elements() []*Value {
	switch {
	case v == nil:
		return nil
	case v.Kind == List:
		return v.Items
	}
	return []*Value{v}
}

// String returns a scalar's text.
func (v *Value) String() string {
	if v == nil {
		return ""
	}
	return v.Text
}

// Has reports whether an offset is in the value or at one of its ends.
func (v *Value) Has(at int) bool { return v != nil && v.Start <= at && at <= v.End }
