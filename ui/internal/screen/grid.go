package screen

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"
)

// maxInterned is the number of distinct glyphs or styles above which a grid is replaced with a new one.
const maxInterned = 1 << 12

// cell holds the ids of a glyph and a style. It has no pointers, so that frames are cheap to clear, compare and copy.
type cell struct{ glyph, style int32 }

// glyph is what a cell shows.
type glyph struct {
	text  string
	width int
}

// internTable assigns a small integer id to each distinct value.
type internTable[T comparable] struct {
	values []T
	ids    map[T]int32
	lastID int32
}

func newInternTable[T comparable](first T) internTable[T] {
	return internTable[T]{values: []T{first}, ids: map[T]int32{first: 0}}
}

func (t *internTable[T]) id(value T) int32 {
	if t.values[t.lastID] != value {
		var ok bool
		t.lastID, ok = t.ids[value]
		if !ok {
			t.lastID = int32(len(t.values))
			t.values, t.ids[value] = append(t.values, value), t.lastID
		}
	}
	return t.lastID
}

// grid holds the frame that is being drawn and the one that was sent last.
type grid struct {
	width, height int
	cells, sent   []cell
	glyphs        internTable[glyph]
	styles        internTable[tcell.Style]
	glyphIDs      map[string]int32 // a cache for texts that consist of one character
}

func newGrid(width, height int) *grid {
	return &grid{
		width: width, height: height, cells: make([]cell, width*height), sent: slices.Repeat([]cell{{glyph: -1}}, width*height),
		glyphs: newInternTable(glyph{" ", 1}), styles: newInternTable(tcell.StyleDefault), glyphIDs: map[string]int32{},
	}
}

func (g *grid) tooManyInterned() bool {
	return max(len(g.glyphs.values), len(g.styles.values)) > maxInterned
}

func (g *grid) contains(x, y int) bool { return x >= 0 && y >= 0 && x < g.width && y < g.height }

// firstGlyph returns the id of the first visible character of text, and the text after it.
func (g *grid) firstGlyph(text string) (glyphID int32, rest string) {
	if glyphID, ok := g.glyphIDs[text]; ok {
		return glyphID, ""
	}
	width, state := 0, -1
	for rest = text; width == 0 && rest != ""; {
		_, rest, width, state = uniseg.FirstGraphemeClusterInString(rest, state)
	}
	if width == 0 {
		return 0, ""
	}
	glyphID = g.glyphs.id(glyph{strings.Clone(text[:len(text)-len(rest)]), width})
	g.glyphIDs[g.glyphs.values[glyphID].text] = glyphID
	return glyphID, rest
}

// fill sets the cells of a rectangle that lie in the grid.
func (g *grid) fill(x, y, width, height int, glyphID int32, style tcell.Style) {
	from, to, filler := max(x, 0), min(x+width, g.width), cell{glyphID, g.styles.id(style)}
	for row := max(y, 0); row < min(y+height, g.height) && from < to; row++ {
		cells := g.cells[row*g.width:]
		if from > 0 && g.glyphs.values[cells[from-1].glyph].width > 1 { // A wide character there would cover the first cell.
			cells[from-1].glyph = 0
		}
		for i := from; i < to; i++ {
			cells[i] = filler
		}
	}
}

func (g *grid) get(x, y int) (string, tcell.Style, int) {
	if !g.contains(x, y) {
		return "", tcell.StyleDefault, 0
	}
	c := g.cells[y*g.width+x]
	return g.glyphs.values[c.glyph].text, g.styles.values[c.style], g.glyphs.values[c.glyph].width
}

// send writes to a screen the rows that have changed since the last call.
func (g *grid) send(to tcell.Screen) {
	for y := range g.height {
		row, sent := g.cells[y*g.width:][:g.width], g.sent[y*g.width:][:g.width]
		if slices.Equal(row, sent) {
			continue
		}
		for x := 0; x < g.width; {
			text, style, width := g.get(x, y)
			if shown, shownStyle, _ := to.Get(x, y); shown != text || shownStyle != style {
				to.Put(x, y, text, style)
			}
			x += width
		}
		copy(sent, row)
	}
}
