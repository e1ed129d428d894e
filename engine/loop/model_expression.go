package loop

// Expression is a condition. Its names are those of placeholders.
type Expression struct {
	Text string
	Span Span

	refs []*Ref
}

// Refs returns the values that the expression reads. A nil expression has none.
func (e *Expression) Refs() []*Ref {
	if e == nil {
		return nil
	}
	return e.refs
}
