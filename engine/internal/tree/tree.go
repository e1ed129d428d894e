// Package tree reads the text of a loop file into plain values, each with its position in the text.
package tree

// Kind is the shape of a value.
type Kind int

// The kinds of value. Numbers and booleans are scalars, kept as they are written.
const (
	Null Kind = iota
	Scalar
	List
	Map
)

// Range is a part of a Source, given as offsets in runes.
type Range struct{ Start, End int }

// Value is a scalar, a list or a map. Aliases share the Value of their anchor.
// Its methods treat a nil Value as a missing one.
type Value struct {
	Range
	Kind  Kind
	Text  string
	Inner Range // a scalar without its quotes or block header
	Items []*Value
	Pairs []Pair

	Extensions []Pair // the entries of a YAML map whose keys begin with x-
	TextTag    bool   // the scalar has the tag !!str

	byKey map[string]Pair // an index of a large map, built at its first use
}

// smallMap is the most entries that a map can have and still be searched without an index.
const smallMap = 32

// Pair is an entry of a map. Its key is a scalar that is unique in the map.
type Pair struct {
	Key, Value *Value
	End        int // where the entry ends, even if its value is an alias
}

// Is reports whether the value exists and is of that kind.
func (v *Value) Is(kind Kind) bool { return v != nil && v.Kind == kind }

// Entry returns a map's entry for key, or the zero Pair.
func (v *Value) Entry(key string) Pair {
	if len(v.Entries()) > smallMap {
		return v.index()[key]
	}
	for _, p := range v.Entries() {
		if p.Key.Text == key {
			return p
		}
	}
	return Pair{}
}

func (v *Value) index() map[string]Pair {
	if v.byKey == nil {
		v.byKey = make(map[string]Pair, len(v.Pairs))
		for _, p := range v.Pairs {
			v.byKey[p.Key.Text] = p
		}
	}
	return v.byKey
}

// Get returns a map's value for key, or nil if it is left out or null.
func (v *Value) Get(key string) *Value {
	if found := v.Entry(key).Value; !found.Is(Null) {
		return found
	}
	return nil
}

// Entries returns a map's entries in order.
func (v *Value) Entries() []Pair {
	if v == nil {
		return nil
	}
	return v.Pairs
}

// Elements returns a list's items. Any other value counts as a list of one.
func (v *Value) Elements() []*Value {
	switch {
	case v == nil || v.Kind == Null:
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

// Strings returns the text of each element.
func (v *Value) Strings() []string {
	var texts []string
	for _, item := range v.Elements() {
		texts = append(texts, item.Text)
	}
	return texts
}

// Fault is a kind of Problem.
type Fault int

// The faults.
const (
	Syntax Fault = iota
	Encoding
	ColonInValue
	DuplicateKey
	SecondDocument
	TooLarge
	Tag // the value is read as if the tag were not there
)

// Problem is something that is wrong with the text itself.
type Problem struct {
	Range
	Fault       Fault
	Message     string
	Suggestion  string
	Fix         string // the title of an automatic correction, if there is one
	Replacement string // the text that this correction puts in Range
	First       *Range // the earlier of two duplicate keys
}

// Advice returns the suggestion, followed by the corrected text if there is one.
func (p Problem) Advice() string {
	if p.Replacement == "" {
		return p.Suggestion
	}
	return p.Suggestion + ": " + p.Replacement
}
