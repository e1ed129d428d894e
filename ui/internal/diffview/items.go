package diffview

import (
	"slices"
	"unicode/utf8"

	"github.com/loopdesk/loopdesk/ui/internal/reader"
)

// pieceSize is the most bytes of a line that one item shows. A longer line has several, so that it is laid out a little at a time.
const pieceSize = 4096

// none stands for the line of a side that has none.
const none = -1

type itemKind int

const (
	lineItem    itemKind = iota
	gapItem              // Unchanged lines that are not shown.
	noteItem             // A note.
	summaryItem          // The file's summary.
	foldItem             // What stands for the lines of a folded file.
)

// item is something that the cursor can stand on. It takes one row or several.
type item struct {
	kind        itemKind
	left, right int // These are indexes of View.lines, or none. They differ only side by side.
	piece       int
	gap         *gap
	note        *reader.Note
}

// piece returns a piece of a line's text. It is empty if the line has fewer pieces.
func (l *line) piece(index int) extent {
	boundary := func(at int) int {
		at = min(at, len(l.text))
		for back := 1; back < utf8.UTFMax && at > 0 && at < len(l.text) && !utf8.RuneStart(l.text[at]); back++ {
			at--
		}
		return at
	}
	return extent{boundary(index * pieceSize), boundary((index + 1) * pieceSize)}
}

// rebuild makes the items anew. The cursor stays with its line, and on its row of the screen.
func (v *View) rebuild() {
	cursor, offset := v.bookmark(v.cursor.item), v.rowsBetween(v.top, v.cursor)
	anchor := v.bookmark(v.anchor)
	v.items, v.lines, v.split = nil, nil, v.wantsSplit()
	if len(v.file.facts) > 0 || len(v.file.lines) == 0 {
		v.items = append(v.items, item{kind: summaryItem})
	}
	if v.folded {
		v.items = append(v.items, item{kind: foldItem})
	} else {
		v.addLines(v.collectLines())
	}
	v.insertNotes()
	clear(v.colors)
	clear(v.laidOut)
	v.cursor = position{item: v.findBookmark(cursor)}
	if v.anchor != none {
		v.anchor = v.findBookmark(anchor)
	}
	v.top = v.step(v.cursor, -offset)
}

// addLines adds the items of the lines, and of the gaps, which are given by the index of the line that follows them.
func (v *View) addLines(gaps map[int]*gap) {
	pairLines(v.lines)
	v.digits = 2
	for at := 0; at <= len(v.lines); {
		if g := gaps[at]; g != nil {
			v.items = append(v.items, item{kind: gapItem, gap: g})
		}
		if at == len(v.lines) {
			break
		}
		if removed, added := changeAt(v.lines[at:]); v.split && removed+added > 0 {
			v.addSideBySide(at, at+removed, at+removed+added)
			at += removed + added
		} else {
			v.addLine(at, at)
			at++
		}
	}
	largest := 0
	for i := range v.lines {
		largest = max(largest, v.lines[i].old, v.lines[i].new)
	}
	for ; largest >= 100; largest /= 10 {
		v.digits++
	}
}

// addSideBySide adds the removed lines from start to middle beside the added lines from middle to end.
func (v *View) addSideBySide(start, middle, end int) {
	for left, right := start, middle; left < middle || right < end; {
		switch {
		case left < middle && v.lines[left].partner == 0:
			v.addLine(left, none)
			left++
		case v.lines[right].partner == 0:
			v.addLine(none, right)
			right++
		default:
			v.addLine(left, right)
			left, right = left+1, right+1
		}
	}
}

func (v *View) addLine(left, right int) {
	size := 1
	for _, index := range []int{left, right} {
		if index != none {
			size = max(size, len(v.lines[index].text))
		}
	}
	for piece := 0; piece*pieceSize < size; piece++ {
		v.items = append(v.items, item{left: left, right: right, piece: piece})
	}
}

// number returns the number of an item's line on one side, or of the first line of a gap. It is zero if there is none.
func (v *View) number(it item, old bool) int {
	index := it.right
	if old {
		index = it.left
	}
	switch {
	case it.kind == gapItem:
		return it.gap.first(old)
	case it.kind != lineItem || index == none:
		return 0
	}
	return v.lines[index].number(old)
}

// itemAt returns the first item of a line, or the gap that hides it, or else the nearest line before it.
func (v *View) itemAt(number int, old bool) int {
	found := 0
	for i, it := range v.items {
		switch n := v.number(it, old); {
		case n > number:
			return found
		case n > 0 && it.piece == 0:
			found = i
		}
	}
	return found
}

// insertNotes puts each note under its last line, or at the top if the diff has no such line.
func (v *View) insertNotes() {
	before := map[int][]item{}
	for i := range v.notes {
		note, at := &v.notes[i], 0
		if note.Line > 0 {
			at = v.itemAt(max(note.Line, note.EndLine), note.Removed) + 1
			for at < len(v.items) && v.items[at].piece > 0 {
				at++
			}
		}
		before[at] = append(before[at], item{kind: noteItem, note: note})
	}
	for at := len(v.items); at >= 0 && len(v.notes) > 0; at-- {
		v.items = slices.Insert(v.items, at, before[at]...)
	}
}

// bookmark names an item in a way that outlasts a rebuild.
type bookmark struct {
	number, piece int
	old           bool
	note          reader.Note
}

func (v *View) bookmark(index int) bookmark {
	if index < 0 || index >= len(v.items) {
		return bookmark{}
	}
	it := v.items[index]
	if it.kind == noteItem {
		return bookmark{number: max(it.note.Line, it.note.EndLine), old: it.note.Removed, note: *it.note}
	}
	old := v.number(it, false) == 0 || v.split && v.onLeft && v.number(it, true) > 0
	return bookmark{number: v.number(it, old), piece: it.piece, old: old}
}

func (v *View) findBookmark(b bookmark) int {
	if at := slices.IndexFunc(v.items, func(it item) bool { return it.kind == noteItem && *it.note == b.note }); at >= 0 {
		return at
	}
	at := v.itemAt(b.number, b.old)
	for at+1 < len(v.items) && v.items[at+1].piece > 0 && v.items[at].piece < b.piece {
		at++
	}
	return at
}
