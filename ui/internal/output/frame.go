package output

import (
	"math"
	"slices"
)

// frame is one screenful of rows. No row is empty, because each piece ends with a cell that has no text.
type frame struct {
	rows      []row
	match     textPos // the current match when the frame was loaded
	loaded    bool
	scrolled  bool // there is more text below the frame
	errorText string
}

func (f frame) equal(other frame) bool {
	return f.match == other.match && f.loaded == other.loaded && f.scrolled == other.scrolled && f.errorText == other.errorText &&
		slices.EqualFunc(f.rows, other.rows, slices.Equal)
}

func (f frame) start() textPos { return f.cellAt(0, 0).at }
func (f frame) end() textPos   { return f.cellAt(0, math.MaxInt).end() }

// cellAt returns the cell nearest to x, y, which are relative to the pane.
func (f frame) cellAt(x, y int) cell {
	if len(f.rows) == 0 {
		return cell{}
	}
	if y >= len(f.rows) {
		x, y = math.MaxInt, len(f.rows)-1
	}
	cells := f.rows[max(y, 0)]
	for _, c := range cells {
		x -= c.width
		if x < 0 {
			return c
		}
	}
	return cells[len(cells)-1]
}

type matchKind uint8

const (
	noMatch matchKind = iota
	otherMatch
	currentMatch
)

// markMatches flags the cells of the request's matches.
func (f frame) markMatches(l *log, r request) {
	if r.query == "" || len(f.rows) == 0 {
		return
	}
	piece, length := int64(-1), 0
	var starts []int
	current := math.MinInt
	enter := func(offset int64) {
		// A match at the end of one piece may run on into the next.
		starts = starts[max(len(starts)-1, 0):]
		if len(starts) > 0 {
			starts[0] -= length
		}
		if current != math.MinInt {
			current -= length
		}
		if r.matched && r.match.offset == offset {
			current = r.match.index
		}
		end := l.pieceEnd(offset)
		piece, length = offset, len(l.plainText(offset, end))
		starts = append(starts, l.matches(offset, end, []byte(r.query))...)
	}
	if first := f.start().offset; first > 0 {
		enter(l.pieceStart(first))
	}
	for _, cells := range f.rows {
		for i, c := range cells {
			if c.at.offset != piece {
				enter(c.at.offset)
			}
			for len(starts) > 0 && starts[0]+len(r.query) <= c.at.index {
				starts = starts[1:]
			}
			if len(starts) == 0 || starts[0] >= c.end().index {
				continue
			}
			cells[i].match = otherMatch
			if starts[0] == current {
				cells[i].match = currentMatch
			}
		}
	}
}
