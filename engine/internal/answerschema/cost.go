package answerschema

// The library cannot be interrupted, and alternatives that refer to each other can double its work at each level. So
// the work is counted first. A step applies one part of a schema to one part of an answer.
const (
	freeSteps    = 100_000
	stepsPerByte = 2
	maxDepth     = 100 // of objects and arrays within each other
)

// affordable reports whether a value at that depth can be checked in the steps that are left, and subtracts those it takes.
func (s *Schema) affordable(value any, depth int, steps *int) bool {
	*steps--
	if depth > maxDepth {
		*steps = -1
	}
	apply := func(value any, depth int, lists ...[]part) {
		for _, parts := range lists {
			for _, p := range parts {
				if *steps < 0 || !p.affordable(value, depth, steps) {
					return
				}
			}
		}
	}
	apply(value, depth, s.inPlace())
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			apply(key, depth+1, s.get("propertyNames").parts)
			apply(child, depth+1, s.ofProperty(key), s.get("unevaluatedProperties").parts)
		}
	case []any:
		for i, child := range value {
			apply(child, depth+1, s.ofItem(i), s.get("contains").parts, s.get("unevaluatedItems").parts)
		}
	}
	return *steps >= 0
}
