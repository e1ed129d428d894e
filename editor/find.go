package editor

import (
	"regexp"
	"slices"
	"strings"
)

// Query is a literal search within lines. The zero Query matches nothing.
type Query struct{ pattern *regexp.Regexp }

// NewQuery searches for text, ignoring case unless text has a capital.
func NewQuery(text string) Query {
	if text == "" {
		return Query{}
	}
	pattern := regexp.QuoteMeta(strings.ToValidUTF8(text, "\ufffd"))
	if text == strings.ToLower(text) {
		pattern = "(?i)" + pattern
	}
	return Query{regexp.MustCompile(pattern)}
}

// Matches gives the start and end byte of each match in text.
func (q Query) Matches(text string) [][]int {
	if q.pattern == nil {
		return nil
	}
	return q.pattern.FindAllStringIndex(text, -1)
}

// Find selects the next or previous match, going round the ends, and reports whether there is one.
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

// ReplaceAll puts text in place of every match, as one undo step, and counts them.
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
