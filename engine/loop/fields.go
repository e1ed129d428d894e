package loop

import "slices"

// shape is the type of a field's value.
type shape int

const (
	shapeText       shape = iota
	shapeName             // letters, digits, _ and -
	shapeVariable         // the name of an environment variable
	shapeTemplate         // text with placeholders
	shapeExpression       // a condition
	shapeSchema           // a JSON Schema, or the name of a file that holds one
	shapePattern
	shapeHook // FILE#EXPORT
	shapeBool
	shapeCount  // a whole number from 1
	shapeAmount // a number above 0
	shapeDuration
	shapeObject // the entries in fields
	shapeList   // of elem; one elem alone is a list of one
	shapeMap    // from key to elem
)

// field describes one place in a loop file. The tree of fields is the only definition of what a file may hold.
// Validation, completion and the JSON Schema all read it.
type field struct {
	name        string
	shape       shape
	help        string
	fallback    string // the default, in words
	required    bool
	alternative string    // a field that may take its place, and that it excludes
	nullable    bool      // null is the same as leaving the field out
	unchecked   bool      // its entries are checked where they are used, not where they are written
	kinds       []Kind    // the node types that take the field; nil for all
	refers      namespace // what the value is the name of
	words       []string  // the values allowed, besides the names it refers to
	fields      []field   // of an object; a scalar that has them may be written as that object
	key         *field    // of a map, or of an object that takes further entries besides its fields
	elem        *field
}

// takenBy reports whether a node of that kind has the field. The empty kind has every field.
func (f *field) takenBy(kind Kind) bool {
	return f.kinds == nil || kind == "" || slices.Contains(f.kinds, kind)
}

// The targets that are not nodes.
const (
	park  = "park"
	abort = "abort"
)
