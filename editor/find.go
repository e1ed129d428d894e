package editor

import (
	"iter"
	"slices"
)

// matchesOn yields the matches on line n. The empty text after a final line ending has none, not even empty ones.
func (b *Buffer) matchesOn(n int, q Query) iter.Seq2[int, int] {
	if n > b.lastLine() {
		q = Query{}
	}
	return q.all(b.Line(n))
}

// Find selects the next or previous match, wrapping around at the ends, and reports whether there is one.
func (b *Buffer) Find(q Query, backward bool) bool {
	from, to := b.Selection()
	for i := range b.Len() + 1 {
		n := (to.Line + i) % b.Len()
		if backward {
			n = (from.Line - i + b.Len()) % b.Len()
		}
		found := false
		for start, end := range b.matchesOn(n, q) {
			isEmptyAtCursor := end == to.Byte // The search must move on from an empty match.
			if i > 0 || backward && start < from.Byte || !backward && start >= to.Byte && !isEmptyAtCursor {
				b.Select(Point{n, start}, Point{n, end})
				found = true
				if !backward {
					break
				}
			}
		}
		if found {
			return true
		}
	}
	return false
}

// Count returns the number of the selected match, counted from 1, and the total number of matches. If no match is
// selected, selected is 0.
func (b *Buffer) Count(q Query) (selected, total int) {
	from, to := b.Selection()
	for n := range b.Len() {
		for start, end := range b.matchesOn(n, q) {
			total++
			if from == (Point{n, start}) && to == (Point{n, end}) {
				selected = total
			}
		}
	}
	return selected, total
}

// Replace replaces the selection if it is a match, and reports whether it is. If the query is a regular expression,
// $1 and ${name} in text stand for its groups, $$ for a dollar sign, and \n and \t for a line break and a tab.
func (b *Buffer) Replace(q Query, text string) bool {
	from, to := b.Selection()
	template, _ := q.template(text) // An unknown group stays as it was written.
	for _, s := range b.replacements(from.Line, q, template) {
		if s.from == from && s.to == to {
			b.edit(func() Point { return b.replace(from, to, s.text) })
			return true
		}
	}
	return false
}

// ReplaceAll replaces every match as Replace does, as one undo step, and returns the number of matches.
func (b *Buffer) ReplaceAll(q Query, text string) (count int) {
	pos := b.Pos(b.cursor)
	template, _ := q.template(text) // An unknown group stays as it was written.
	var joined []splice
	for n := range b.Len() {
		splices := b.replacements(n, q, template)
		count += len(splices)
		joined = append(joined, b.joinOnLines(splices)...)
	}
	b.edit(func() Point {
		for _, s := range slices.Backward(joined) {
			b.replace(s.from, s.to, s.text)
		}
		return b.Point(pos)
	})
	return count
}
