package editor

import (
	"slices"
	"strings"
)

// lineRange is the lines from first to last, both included.
type lineRange struct{ first, last int }

// selectedLines returns the lines that have a cursor or a selection. A selection that ends at the start of a line
// excludes that line. Ranges whose gap is at most distance are joined: 0 joins those that share a line.
func (b *Buffer) selectedLines(distance int) (ranges []lineRange) {
	for _, c := range b.Carets() {
		from, to := c.Bounds()
		if to.Line > from.Line && to.Byte == 0 {
			to.Line--
		}
		if n := len(ranges) - 1; n >= 0 && from.Line-ranges[n].last <= distance {
			ranges[n].last = to.Line
		} else {
			ranges = append(ranges, lineRange{from.Line, to.Line})
		}
	}
	return ranges
}

func (b *Buffer) lineEnd(n int) Point { return Point{n, len(b.Line(n))} }

func (b *Buffer) textOfLines(r lineRange) string {
	return b.textBetween(Point{r.first, 0}, b.lineEnd(r.last))
}

// lastLine returns the last line as a person counts them: the empty text after a final line ending is not a line.
func (b *Buffer) lastLine() int {
	last := b.Len() - 1
	if last > 0 && b.Line(last) == "" {
		return last - 1
	}
	return last
}

func (c Caret) down(lines int) Caret {
	c.Anchor.Line += lines
	c.Cursor.Line += lines
	return c
}

// DuplicateLines copies the selected lines below themselves, and moves the cursors to the copies.
func (b *Buffer) DuplicateLines() {
	set, ranges := b.cursors(), b.selectedLines(0)
	b.step(false, func() {
		for _, r := range slices.Backward(ranges) {
			b.replace(Point{r.first, 0}, Point{r.first, 0}, b.textOfLines(r)+"\n")
		}
		added := 0
		b.mapCursors(set, func(_ int, c Caret) Caret {
			for ; len(ranges) > 0 && ranges[0].first <= c.start().Line; ranges = ranges[1:] {
				added += ranges[0].last - ranges[0].first + 1
			}
			return c.down(added)
		})
	})
}

// MoveLines swaps the selected lines with the line above them, or with the one below if down is true. Line endings
// stay in their places, so a file keeps its final one or its lack of one.
func (b *Buffer) MoveLines(down bool) {
	set, ranges := b.cursors(), b.selectedLines(1)
	by := -1
	if down {
		by = 1
	}
	if ranges[0].first+by < 0 || ranges[len(ranges)-1].last+max(by, 0) > b.lastLine() {
		return
	}
	b.step(false, func() {
		for _, r := range ranges {
			first, count := r.first+min(by, 0), r.last-r.first+2
			moved := slices.Clone(b.lines[first : first+count])
			for i := range moved {
				moved[(i+by+count)%count].text = b.Line(first + i)
			}
			b.record(first, count, moved)
		}
		b.mapCursors(set, func(_ int, c Caret) Caret { return c.down(by) })
	})
}

// deleteLines removes the lines of the cursors with their line endings.
func (b *Buffer) deleteLines() {
	b.spliceEach(false, func(_ int, c Caret) splice {
		return splice{from: Point{c.Cursor.Line, 0}, to: b.clamp(Point{c.Cursor.Line + 1, 0})}
	})
}

// Clip is text that was cut or copied.
type Clip struct {
	Text       string
	wholeLines bool   // it was taken without a selection, and is pasted above the cursor's line
	cutIndent  string // the indentation of its first line that the selection left out
	cutAt      place  // where it was cut; zero if it was copied
}

// place is a point in one version of a buffer.
type place struct {
	buffer  *Buffer
	version int
	point   Point
}

// Copy returns the selections, with \n between them. If nothing is selected, it returns the lines of the cursors.
func (b *Buffer) Copy() Clip {
	var parts []string
	if !b.HasSelection() {
		for _, r := range b.selectedLines(0) {
			parts = append(parts, b.textOfLines(r)+"\n")
		}
		return Clip{Text: strings.Join(parts, ""), wholeLines: true}
	}
	for _, c := range b.Carets() {
		parts = append(parts, b.textBetween(c.Bounds()))
	}
	clip := Clip{Text: strings.Join(parts, "\n")}
	if len(parts) == 1 && !strings.HasPrefix(clip.Text, "\n") {
		from, _ := b.Selection()
		clip.cutIndent = indentation(b.Line(from.Line)[:from.Byte])
	}
	return clip
}

// Cut is like Copy, and also removes the text.
func (b *Buffer) Cut() Clip {
	clip := b.Copy()
	if clip.wholeLines {
		b.deleteLines()
	} else {
		b.Insert("")
	}
	clip.cutAt = place{b, b.version, b.cursor}
	return clip
}

// HasSelection reports whether any cursor has a selection.
func (b *Buffer) HasSelection() bool {
	return slices.ContainsFunc(b.Carets(), func(c Caret) bool { return c.Anchor != c.Cursor })
}
