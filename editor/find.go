package editor

import (
	"regexp"
	"slices"
	"strings"
)

// Query is a literal search within lines. The zero Query matches nothing.
type Query struct{ pattern *regexp.Regexp }

// NewQuery returns a query for text. It ignores case unless matchCase is true.
func NewQuery(text string, matchCase bool) Query {
	if text == "" {
		return Query{}
	}
	pattern := regexp.QuoteMeta(strings.ToValidUTF8(text, "\ufffd"))
	if !matchCase {
		pattern = "(?i)" + pattern
	}
	return Query{regexp.MustCompile(pattern)}
}

// Matches returns the start and end byte offsets of each match in text.
func (q Query) Matches(text string) [][]int {
	if q.pattern == nil {
		return nil
	}
	return q.pattern.FindAllStringIndex(text, -1)
}

// Find selects the next or previous match, wrapping around at the ends, and reports whether there is one.
func (b *Buffer) Find(q Query, backward bool) bool {
	from, to := b.Selection()
	for i := range b.Len() + 1 {
		n := (to.Line + i) % b.Len()
		if backward {
			n = (from.Line - i + b.Len()) % b.Len()
		}
		matches := q.Matches(b.Line(n))
		if backward {
			slices.Reverse(matches)
		}
		for _, m := range matches {
			if i > 0 || backward && m[0] < from.Byte || !backward && m[0] >= to.Byte {
				b.Select(Point{n, m[0]}, Point{n, m[1]})
				return true
			}
		}
	}
	return false
}

// Count returns the number of the selected match, counted from 1, and the total number of matches. If no match is
// selected, selected is 0.
func (b *Buffer) Count(q Query) (selected, total int) {
	from, to := b.Selection()
	for n := range b.Len() {
		for _, m := range q.Matches(b.Line(n)) {
			total++
			if from == (Point{n, m[0]}) && to == (Point{n, m[1]}) {
				selected = total
			}
		}
	}
	return selected, total
}

// ReplaceAll replaces every match with text, as one undo step, and returns the number of matches.
func (b *Buffer) ReplaceAll(q Query, text string) (count int) {
	pos := b.Pos(b.cursor)
	b.edit(false, func() Point {
		for n := b.Len() - 1; n >= 0; n-- {
			old := b.Line(n)
			if found := len(q.Matches(old)); found > 0 {
				count += found
				b.replace(Point{n, 0}, Point{n, len(old)}, q.pattern.ReplaceAllLiteralString(old, text))
			}
		}
		return b.Point(pos)
	})
	return count
}
