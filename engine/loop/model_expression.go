package loop

import (
	"cmp"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/condition"
)

// Expression is a condition. Its names are those of placeholders.
type Expression struct {
	Text string
	Span Span

	refs     []*Ref // one for each of the names of compiled
	compiled *condition.Condition
}

// Refs returns the values that the expression reads. A nil expression has none.
// The Span of each is the whole name, and it is Optional if the expression provides for a missing value.
func (e *Expression) Refs() []*Ref {
	if e == nil {
		return nil
	}
	return e.refs
}

// Holds evaluates the expression. It calls read only for the values that the result depends on.
func (e *Expression) Holds(read func(*Ref, condition.Type) (condition.Value, error)) (bool, error) {
	return e.compiled.Holds(func(name int) (condition.Value, error) { return read(e.refs[name], e.refs[name].valueType()) })
}

// valueType returns the type that a name has in an expression.
func (r *Ref) valueType() condition.Type {
	switch {
	case r.Path[0] == "visit":
		return condition.Number
	case r.Path[0] != "nodes" || len(r.Path) < 3:
		return condition.Text
	case r.Path[2] == "json", r.Path[2] == "item" && len(r.Path) > 3:
		return condition.JSON
	case r.Path[2] == "exit_code", r.Path[2] == "index", r.Path[2] == "count":
		return condition.Number
	}
	return condition.Text
}

// conditionOf returns the node's test or when, if ref is one of its names, and otherwise nil.
func (n *Node) conditionOf(ref *Ref) *Expression {
	if e := cmp.Or(n.Test, n.When); slices.Contains(e.Refs(), ref) {
		return e
	}
	return nil
}

// providesFor reports whether the expression has an optional name of the same node or artifact as ref, as in x != nil && x > 3.
// It may then never read ref while that is missing.
func (e *Expression) providesFor(ref *Ref) bool {
	return slices.ContainsFunc(e.Refs(), func(r *Ref) bool { return r.Optional && len(r.Path) > 1 && slices.Equal(r.Path[:2], ref.Path[:2]) })
}
