package markdown

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/reader"
	"github.com/loopdesk/loopdesk/ui/internal/syntax"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// marginWidth is the room for the cursor and for the mark of a change.
const marginWidth = 3

// stop is a block or a note, with the rows that it takes in the view.
type stop struct {
	place      reader.Place
	start, end int // end is the row after its last
	isNote     bool

	changedStart, changedEnd int // the rows that are marked as changed
}

// layout makes the rows for the view's width, and keeps the cursor on its place and at its height on the screen.
func (v *View) layout() {
	var was stop
	height, offset := 0, 0
	if len(v.stops) > 0 {
		was = v.stops[v.current()]
		height, offset = was.start-v.top, v.cursor-was.start
	}
	v.rows, v.stops = nil, nil
	blocks, removals, notes := v.blocks(), v.revision.removals, v.notes
	addNotes := func(upTo int) {
		for len(notes) > 0 && notes[0].EndLine <= upTo {
			v.addStop(stop{place: notes[0].Place, isNote: true}, v.noteRows(notes[0]))
			notes = notes[1:]
		}
	}
	removed := func(upTo int) (rows []widget.Row) {
		for len(removals) > 0 && removals[0].line <= upTo {
			rows, removals = append(rows, v.removalRows(removals[0])...), removals[1:]
		}
		return rows
	}
	addNotes(0)
	for i, b := range blocks {
		if b.spaced && len(v.rows) > 0 {
			v.rows = append(v.rows, b.spacer)
		}
		s := stop{place: reader.Place{Line: b.first, EndLine: b.last}}
		rows, upTo := append(removed(b.last), b.rows...), math.MaxInt
		if end := len(v.rows) + len(rows); v.revision.changed(b) {
			s.changedStart, s.changedEnd = end-len(b.rows), end
		}
		if i+1 < len(blocks) {
			upTo = blocks[i+1].first - 1
		} else {
			rows = append(rows, removed(upTo)...)
		}
		v.addStop(s, rows)
		addNotes(upTo)
	}
	if len(blocks) == 0 {
		v.addStop(stop{}, append(removed(math.MaxInt), widget.Styled(themes.Dim, "The file is empty.")))
		addNotes(math.MaxInt)
	}
	index := slices.IndexFunc(v.stops, func(s stop) bool { return s.place == was.place && s.isNote == was.isNote })
	if index < 0 {
		index = v.stopAtLine(was.place.Line)
	}
	now := v.stops[index]
	v.cursor, v.top = min(now.start+offset, now.end-1), max(now.start-height, 0)
}

func (v *View) addStop(s stop, rows []widget.Row) {
	s.start, s.end = len(v.rows), len(v.rows)+len(rows)
	v.rows, v.stops = append(v.rows, rows...), append(v.stops, s)
}

func (v *View) blocks() []block {
	if v.showSource {
		return v.sourceBlocks()
	}
	var blocks []block
	if n := v.document.frontmatter; n > 0 {
		label := "⋯ " + widget.Count(n-2, "line") + " of frontmatter (s shows the source)"
		blocks = []block{{first: 1, last: n, rows: widget.Wrapped(themes.Dim, label, v.width)}}
	}
	return append(blocks, v.document.blocks(v.width)...)
}

// sourceBlocks returns a block for each line, with its number.
func (v *View) sourceBlocks() []block {
	if v.source == nil {
		v.source = syntax.Lines(v.file, v.document.lines)
	}
	blocks := make([]block, len(v.source))
	digits := len(strconv.Itoa(len(blocks)))
	for i, line := range v.source {
		rows, number := wrap(line, v.width-digits-1), strconv.Itoa(i+1)
		for j, row := range rows {
			rows[j], number = append(widget.Styled(themes.Gutter, fmt.Sprintf("%*s ", digits, number)), row...), ""
		}
		blocks[i] = block{first: i + 1, last: i + 1, rows: rows}
	}
	return blocks
}

func (v *View) removalRows(r removal) []widget.Row {
	if v.showRemoved {
		return prefixed(themes.DiffRemoved, "− ", widget.Wrapped(themes.DiffRemoved, strings.Join(r.lines, "\n"), v.width-2))
	}
	what := " removed"
	if r.replaced {
		what = " replaced"
	}
	return []widget.Row{widget.Styled(themes.DiffRemoved, "− "+widget.Count(len(r.lines), "line")+what).Add(themes.Dim, " (press - to see)")}
}

func (v *View) noteRows(n reader.Note) []widget.Row {
	accent, text := themes.Accent, themes.Text
	if n.Earlier {
		accent, text = themes.Dim, themes.Dim
	}
	return prefixed(accent, "┃ ", wrap(widget.Styled(accent, n.Heading+": ").Add(text, n.Text), v.width-2))
}

func prefixed(role themes.Role, prefix string, rows []widget.Row) []widget.Row {
	for i, row := range rows {
		rows[i] = append(widget.Styled(role, prefix), row...)
	}
	return rows
}

// stopAtRow returns the index of the stop that holds a row, or else of the next one.
func (v *View) stopAtRow(row int) int {
	index, _ := slices.BinarySearchFunc(v.stops, row, func(s stop, row int) int { return cmp.Compare(s.end-1, row) })
	return min(index, len(v.stops)-1)
}

// stopAtLine returns the index of the last block that starts at or before a source line, or else 0.
func (v *View) stopAtLine(line int) int {
	for i, s := range slices.Backward(v.stops) {
		if !s.isNote && s.place.Line <= line {
			return i
		}
	}
	return 0
}

func (v *View) current() int { return v.stopAtRow(v.cursor) }
