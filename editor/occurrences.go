package editor

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// SelectNextOccurrence adds a cursor that selects the next occurrence of the selected text, and reports whether there
// is one left. If nothing is selected, it selects the word at the cursor; only whole words then count as occurrences.
func (b *Buffer) SelectNextOccurrence() bool {
	if b.anchor == b.cursor {
		return b.selectWords()
	}
	_, end := b.Selection()
	selected := b.Carets()
	var next *Caret
	for c := range b.occurrences() {
		if _, taken := slices.BinarySearchFunc(selected, c, compareCarets); taken {
			continue
		}
		follows := c.Anchor.Compare(end) >= 0
		if next == nil || follows {
			next = &c
		}
		if follows {
			break
		}
	}
	if next != nil {
		wholeWords := b.wholeWords
		b.AddCursor(*next)
		b.wholeWords = wholeWords
	}
	return next != nil
}

// SelectAllOccurrences selects every occurrence of the selected text, or of the word at the cursor. It returns their
// number. If that is above MaxCursors, it adds no cursor.
func (b *Buffer) SelectAllOccurrences() int {
	if b.anchor == b.cursor && !b.selectWords() {
		return 0
	}
	return b.selectAll(b.occurrences())
}

// SelectMatches is like SelectAllOccurrences for the matches of a query.
func (b *Buffer) SelectMatches(q Query) int {
	return b.selectAll(func(yield func(Caret) bool) {
		for n := range b.Len() {
			for start, end := range b.matchesOn(n, q) {
				if !yield(Caret{Point{n, start}, Point{n, end}}) {
					return
				}
			}
		}
	})
}

func (b *Buffer) selectAll(found iter.Seq[Caret]) (count int) {
	var carets []Caret
	for c := range found {
		count++
		if count <= MaxCursors {
			carets = append(carets, c)
		}
	}
	if count > 0 && count <= MaxCursors {
		nearest, _ := slices.BinarySearchFunc(carets, Caret{b.anchor, b.cursor}, compareCarets)
		b.setCursors(carets, min(nearest, count-1))
	}
	return count
}

// selectWords selects the word at each cursor that has no selection, and reports whether the main cursor has one now.
func (b *Buffer) selectWords() bool {
	b.mapCursors(b.cursors(), func(_ int, c Caret) Caret {
		before, after := b.wordSides(c.Cursor)
		switch {
		case c.Anchor != c.Cursor:
		case after:
			c.Anchor, c.Cursor = b.Word(c.Cursor)
		case before:
			c.Anchor, c.Cursor = b.Word(b.Previous(c.Cursor))
		}
		return c
	})
	b.wholeWords = b.anchor != b.cursor
	return b.wholeWords
}

// wordSides reports whether the characters before and after p belong to a word.
func (b *Buffer) wordSides(p Point) (before, after bool) {
	last, _ := utf8.DecodeLastRuneInString(b.Line(p.Line)[:p.Byte])
	first, _ := utf8.DecodeRuneInString(b.Line(p.Line)[p.Byte:])
	return inWord(last), inWord(first)
}

// occurrences yields the places that hold the same text as the main selection, which must not be empty.
func (b *Buffer) occurrences() iter.Seq[Caret] {
	return func(yield func(Caret) bool) {
		wanted, rest := b.Selected(), b.textBetween(Point{}, b.clamp(Point{Line: b.Len()}))
		var end Point
		for {
			skipped, after, found := strings.Cut(rest, wanted)
			if !found {
				return
			}
			start := endOf(end, skipped)
			rest, end = after, endOf(start, wanted)
			continuesBefore, _ := b.wordSides(start)
			_, continuesAfter := b.wordSides(end)
			if b.wholeWords && (continuesBefore || continuesAfter) {
				continue
			}
			if !yield(Caret{start, end}) {
				return
			}
		}
	}
}
