package editor

import (
	"slices"
	"strings"
)

// MaxCursors is the most cursors that a search adds. It keeps each key quick.
const MaxCursors = 10000

// Caret is one cursor with its selection, which reaches from the anchor to the cursor.
type Caret struct{ Anchor, Cursor Point }

// Bounds returns the start and end of the selection. They are equal if nothing is selected.
func (c Caret) Bounds() (from, to Point) {
	if c.Anchor.Compare(c.Cursor) > 0 {
		return c.Cursor, c.Anchor
	}
	return c.Anchor, c.Cursor
}

func (c Caret) start() Point {
	from, _ := c.Bounds()
	return from
}

func compareCarets(x, y Caret) int { return x.start().Compare(y.start()) }

// cursorSet is all the cursors of a buffer. It is never modified, so that undo steps can share it.
type cursorSet struct {
	carets []Caret // in the order of the text; they do not overlap
	main   int     // the index of the one that was added last
}

// Carets returns every cursor, in the order of the text. The caller must not modify the result.
func (b *Buffer) Carets() []Caret { return b.cursors().carets }

func (b *Buffer) cursors() cursorSet {
	if b.several.carets != nil {
		return b.several
	}
	return cursorSet{carets: []Caret{{b.anchor, b.cursor}}}
}

// setCursors replaces the cursors. It merges those that overlap or are at the same place.
func (b *Buffer) setCursors(carets []Caret, main int) {
	sorted := make([]Caret, len(carets))
	for i, c := range carets {
		sorted[i] = Caret{b.clamp(c.Anchor), b.clamp(c.Cursor)}
	}
	mainStart := sorted[main].start()
	slices.SortFunc(sorted, compareCarets)
	set := cursorSet{carets: sorted[:1]}
	for _, c := range sorted[1:] {
		last := &set.carets[len(set.carets)-1]
		lastFrom, lastTo := last.Bounds()
		from, to := c.Bounds()
		switch {
		case from.Compare(lastTo) > 0, from == lastTo && from != to && lastFrom != lastTo:
			set.carets = append(set.carets, c)
		case last.Cursor != lastTo || c.Cursor != to:
			*last = Caret{later(to, lastTo), lastFrom}
		default:
			*last = Caret{lastFrom, later(to, lastTo)}
		}
		if from == mainStart {
			set.main = len(set.carets) - 1
		}
	}
	b.Select(set.carets[set.main].Anchor, set.carets[set.main].Cursor)
	if len(set.carets) > 1 {
		b.several = set
	}
}

func later(p, q Point) Point {
	if p.Compare(q) > 0 {
		return p
	}
	return q
}

// mapCursors replaces each cursor with the result of change, which also gets its index.
func (b *Buffer) mapCursors(set cursorSet, change func(int, Caret) Caret) {
	carets := make([]Caret, len(set.carets))
	for i, c := range set.carets {
		carets[i] = change(i, c)
	}
	b.setCursors(carets, set.main)
}

// MoveEach moves every cursor to the point that target returns for it and its index in Carets. It extends the
// selections if extend is true, and clears them otherwise.
func (b *Buffer) MoveEach(target func(int, Caret) Point, extend bool) {
	b.mapCursors(b.cursors(), func(i int, c Caret) Caret {
		c.Cursor = target(i, c)
		if !extend {
			c.Anchor = c.Cursor
		}
		return c
	})
}

// AddCursor adds a cursor, which becomes the main one: the one that Cursor and Selection report. Move and Select
// return to a single cursor.
func (b *Buffer) AddCursor(c Caret) {
	carets := append(slices.Clone(b.Carets()), c)
	b.setCursors(carets, len(carets)-1)
}

// RemoveCursor removes the cursor that is at p or whose selection holds p, and reports whether it did. The only cursor
// is never removed.
func (b *Buffer) RemoveCursor(p Point) bool {
	carets := slices.DeleteFunc(slices.Clone(b.Carets()), func(c Caret) bool {
		from, to := c.Bounds()
		return from.Compare(p) <= 0 && p.Compare(to) <= 0
	})
	if len(carets) == 0 || len(carets) == len(b.Carets()) {
		return false
	}
	b.setCursors(carets, len(carets)-1)
	return true
}

// textBetween returns a range of the text, with \n between lines.
func (b *Buffer) textBetween(from, to Point) string {
	if from.Line == to.Line {
		return b.Line(from.Line)[from.Byte:to.Byte]
	}
	var parts []string
	for _, l := range b.lines[from.Line:to.Line] {
		parts = append(parts, l.text)
	}
	return strings.Join(append(parts, b.Line(to.Line)[:to.Byte]), "\n")[from.Byte:]
}

// splice is the replacement of a range by a text.
type splice struct {
	from, to Point
	text     string
}

// spliceEach makes a replacement for every cursor as one undo step, and puts the cursor after it. All replacements are
// planned before the first is made. Text that two of them cover is replaced once.
func (b *Buffer) spliceEach(join bool, plan func(int, Caret) splice) {
	set := b.cursors()
	splices := make([]splice, len(set.carets))
	for i, c := range set.carets {
		splices[i] = plan(i, c)
	}
	slices.SortStableFunc(splices, func(x, y splice) int { return x.from.Compare(y.from) })
	ends := make([]Caret, len(splices))
	var oldEnd, newEnd Point // the end of the previous replacement, before and after all are made
	for i := range splices {
		s := &splices[i]
		s.from, s.to = later(s.from, oldEnd), later(s.to, oldEnd)
		start := Point{s.from.Line + newEnd.Line - oldEnd.Line, s.from.Byte}
		if s.from.Line == oldEnd.Line {
			start.Byte += newEnd.Byte - oldEnd.Byte
		}
		oldEnd, newEnd = s.to, endOf(start, s.text)
		ends[i] = Caret{newEnd, newEnd}
	}
	b.step(join, func() {
		for _, s := range slices.Backward(b.joinOnLines(splices)) {
			b.replace(s.from, s.to, s.text)
		}
		b.setCursors(ends, set.main)
	})
}

// joinOnLines joins the sorted splices that share a line, so that a long line with many cursors is copied only once.
func (b *Buffer) joinOnLines(splices []splice) []splice {
	joined := make([]splice, 0, len(splices))
	for i := 0; i < len(splices); {
		s := splices[i]
		parts := []string{s.text}
		for i++; i < len(splices) && splices[i].from.Line == s.to.Line; i++ {
			parts = append(parts, b.textBetween(s.to, splices[i].from), splices[i].text)
			s.to = splices[i].to
		}
		joined = append(joined, splice{s.from, s.to, strings.Join(parts, "")})
	}
	return joined
}

// endOf returns the point at which text ends if it starts at start.
func endOf(start Point, text string) Point {
	last := strings.LastIndexByte(text, '\n')
	if last < 0 {
		return Point{start.Line, start.Byte + len(text)}
	}
	return Point{start.Line + strings.Count(text, "\n"), len(text) - last - 1}
}
