package editor

import "strings"

// Find selects the next or previous match, wrapping around at the ends, and reports whether there is one.
func (b *Buffer) Find(q Query, backward bool) bool {
	from, to := b.Selection()
	for i := range b.Len() + 1 {
		n := (to.Line + i) % b.Len()
		if backward {
			n = (from.Line - i + b.Len()) % b.Len()
		}
		found := false
		for start, end := range q.all(b.Line(n)) {
			if i > 0 || backward && start < from.Byte || !backward && start >= to.Byte {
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
		for start, end := range q.all(b.Line(n)) {
			total++
			if from == (Point{n, start}) && to == (Point{n, end}) {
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
			var replaced strings.Builder
			old, copied := b.Line(n), 0
			for start, end := range q.all(old) {
				replaced.WriteString(old[copied:start])
				replaced.WriteString(text)
				copied = end
				count++
			}
			if copied > 0 {
				b.replace(Point{n, 0}, Point{n, copied}, replaced.String())
			}
		}
		return b.Point(pos)
	})
	return count
}
