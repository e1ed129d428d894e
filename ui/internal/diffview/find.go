package diffview

import (
	"slices"
	"strings"
)

// edge says that the cursor was put at an end of the file, so that a search from there includes the cursor's own line.
type edge int

const (
	noEdge edge = iota
	topEdge
	bottomEdge
)

// Mark marks the matches of a text and leaves the cursor where it is. It reports whether the cursor's line has one.
func (v *View) Mark(text string) bool {
	if query := lower(text); query != v.query {
		v.query = query
		clear(v.laidOut)
	}
	return text != "" && slices.ContainsFunc(v.rows(v.cursor.item), row.hasMatch)
}

// Find implements reader.View. It moves from line to line, and unfolds a file that has a match.
func (v *View) Find(text string, backward bool) bool {
	v.Mark(text)
	if text == "" {
		return false
	}
	if v.folded && v.file.Contains(text) {
		v.folded = false
		v.rebuild()
		v.ToStart()
		if backward {
			v.ToEnd()
		}
	}
	by, from := 1, topEdge
	if backward {
		by, from = -1, bottomEdge
	}
	at := v.cursor.item
	if v.edge != from {
		at += by
	}
	for ; at >= 0 && at < len(v.items); at += by {
		it := v.items[at]
		if it.kind != lineItem {
			continue
		}
		if right := v.startsMatch(it.right, it.piece); right || it.left != it.right && v.startsMatch(it.left, it.piece) {
			v.onLeft = !right
			v.jump(at)
			v.showMatch()
			return true
		}
	}
	return false
}

func (v *View) startsMatch(index, piece int) bool {
	if index == none {
		return false
	}
	l := &v.lines[index]
	e := l.piece(piece)
	at := strings.Index(lower(l.text[e.from:min(e.to+len(v.query), len(l.text))]), v.query)
	return at >= 0 && e.from+at < e.to
}

// showMatch moves the cursor to the first row of its item that has a match.
func (v *View) showMatch() {
	for i, r := range v.rows(v.cursor.item) {
		if r.hasMatch() {
			v.cursor.row = i
			v.reveal()
			return
		}
	}
}

// matches returns the matches that overlap a part of a line.
func (v *View) matches(text string, part extent) (found []extent) {
	if v.query == "" {
		return nil
	}
	at := max(part.from-len(v.query), 0)
	rest := lower(text[at:min(part.to+len(v.query), len(text))])
	for {
		before, after, ok := strings.Cut(rest, v.query)
		if !ok {
			return found
		}
		at, rest = at+len(before)+len(v.query), after
		found = append(found, extent{at - len(v.query), at})
	}
}
