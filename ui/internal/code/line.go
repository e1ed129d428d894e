package code

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

const (
	tabWidth      = 4
	hangingIndent = 2
	// segmentCells is the number of cells in a segment of a line that does not wrap.
	segmentCells = 256
)

// place is a position in a line, as a byte offset and as a column of its row.
type place struct{ offset, x int }

// cell is one character as it is displayed.
type cell struct {
	place
	text  string
	width int
}

// lineLayout divides a line into segments, which are its rows if it wraps. It stores only where they start, and finds
// that only as far as it is asked to, so that a key on a long line lays out little more than is on the screen.
type lineLayout struct {
	text      string
	wrapWidth int     // 0 if the line does not wrap
	hangs     bool    // whether the rows after the first are indented further than the line
	hang      int     // the column at which those rows start
	starts    []place // of the segments that are known so far
	complete  bool    // whether starts has every segment
}

// update makes l the layout of text. It keeps the segments that lie before the first change.
func (l *lineLayout) update(text string, wrapWidth int) {
	hang := 0
	if l.hangs {
		hang = min(len(text)-len(strings.TrimLeft(text, " "))+hangingIndent, wrapWidth/2)
	}
	if l.starts == nil || wrapWidth != l.wrapWidth || hang != l.hang {
		*l = lineLayout{text: text, wrapWidth: wrapWidth, hangs: l.hangs, hang: hang, starts: []place{{}}}
	}
	if text != l.text {
		changed := sort.Search(len(l.starts), func(i int) bool {
			end := min(l.starts[i].offset+utf8.UTFMax, len(l.text))
			return end > len(text) || text[:end] != l.text[:end]
		})
		// Where a row ends depends on the word after it, which may fill the next row.
		l.starts, l.complete = l.starts[:max(changed-2, 1)], false
	}
	l.text = text
}

// find returns the index of the last segment for which beyond is false. It must be false for the first segment, and
// once it is true, it must be true for all later ones.
func (l *lineLayout) find(beyond func(index int, start place) bool) int {
	var scratch []cell
	for last := len(l.starts) - 1; !l.complete && !beyond(last, l.starts[last]); last++ {
		scratch = l.cells(last, scratch[:0])
	}
	return max(sort.Search(len(l.starts), func(i int) bool { return beyond(i, l.starts[i]) })-1, 0)
}

// cells appends the cells of a known segment to before, and notes where the next segment starts. The last cell of the
// line is a space that represents its end.
func (l *lineLayout) cells(segment int, before []cell) []cell {
	at, isLastKnown := l.starts[segment], segment == len(l.starts)-1
	cells := slices.Grow(before, min(len(l.text)-at.offset+1, cmp.Or(l.wrapWidth, segmentCells)))
	for {
		c, size := cellAt(l.text, at)
		count := len(cells) - len(before)
		if l.wrapWidth > 0 && count > 0 && at.x+c.width > l.wrapWidth {
			if kept := wrapAfter(cells[len(before):], at.x+c.width, l.wrapWidth-l.hang); kept < count {
				at, cells = cells[len(before)+kept].place, cells[:len(before)+kept]
			}
			at.x = l.hang
			break
		}
		if l.wrapWidth == 0 && count == segmentCells {
			break
		}
		cells = append(cells, c)
		if size == 0 {
			l.complete = true
			return cells
		}
		at = place{at.offset + size, at.x + c.width}
	}
	if isLastKnown {
		l.starts = append(l.starts, at)
	}
	return cells
}

// cellAt returns the cell at a place in a line, and its size in bytes, which is 0 at the end of the line.
func cellAt(line string, at place) (c cell, size int) {
	rest := line[at.offset:]
	if len(rest) > 1 && ' ' <= rest[0] && rest[0] <= '~' && rest[1] < utf8.RuneSelf { // Most characters are plain ASCII.
		return cell{at, rest[:1], 1}, 1
	}
	cluster, width := paint.First(rest)
	c = cell{at, paint.Clean(cluster), width}
	switch {
	case cluster == "":
		c.text, c.width = " ", 1
	case cluster == "\t":
		c.width = tabWidth - at.x%tabWidth
	case c.text != cluster || c.width == 0:
		c.width = paint.Width(c.text)
		if c.width == 0 {
			c.text, c.width = "◌", 1
		}
	}
	return c, len(cluster)
}

// wrapAfter returns how many of a full row's cells stay in it, given the column at which the next cell would end. A
// row ends after its last space, but a word that is wider than a row is cut.
func wrapAfter(cells []cell, end, width int) int {
	start := len(cells)
	for start > 0 && cells[start-1].text != " " {
		start--
	}
	if start == 0 || start == len(cells) || end-cells[start].x > width {
		return len(cells)
	}
	return start
}
