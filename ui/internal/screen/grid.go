package screen

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"
)

// mostNumbered bounds the texts and the styles that a grid remembers.
const mostNumbered = 1 << 12

// cell holds no pointer, so that frames are cheap to clear, compare and copy.
type cell struct{ glyph, style int32 }

// glyph is what a cell shows.
type glyph struct {
	text  string
	width int
}

// numbers gives each distinct value the next number.
type numbers[T comparable] struct {
	values []T
	known  map[T]int32
	last   int32
}

func numbered[T comparable](first T) numbers[T] {
	return numbers[T]{values: []T{first}, known: map[T]int32{first: 0}}
}

func (n *numbers[T]) of(value T) int32 {
	if n.values[n.last] != value {
		var ok bool
		n.last, ok = n.known[value]
		if !ok {
			n.last = int32(len(n.values))
			n.values, n.known[value] = append(n.values, value), n.last
		}
	}
	return n.last
}

// grid is the frame being drawn, and the one that was sent last.
type grid struct {
	width, height int
	cells, sent   []cell
	glyphs        numbers[glyph]
	styles        numbers[tcell.Style]
	single        map[string]int32 // the glyphs of texts that are one character
}

func newGrid(width, height int) *grid {
	return &grid{
		width: width, height: height, cells: make([]cell, width*height), sent: slices.Repeat([]cell{{glyph: -1}}, width*height),
		glyphs: numbered(glyph{" ", 1}), styles: numbered(tcell.StyleDefault), single: map[string]int32{},
	}
}

func (g *grid) crowded() bool { return max(len(g.glyphs.values), len(g.styles.values)) > mostNumbered }

func (g *grid) has(x, y int) bool { return x >= 0 && y >= 0 && x < g.width && y < g.height }

// first finds the first character of a text that takes room.
func (g *grid) first(text string) (number int32, rest string) {
	if number, ok := g.single[text]; ok {
		return number, ""
	}
	width, state := 0, -1
	for rest = text; width == 0 && rest != ""; {
		_, rest, width, state = uniseg.FirstGraphemeClusterInString(rest, state)
	}
	if width == 0 {
		return 0, ""
	}
	number = g.glyphs.of(glyph{strings.Clone(text[:len(text)-len(rest)]), width})
	g.single[g.glyphs.values[number].text] = number
	return number, rest
}

// fill sets the cells of a rectangle that lie in the grid.
func (g *grid) fill(x, y, width, height int, number int32, style tcell.Style) {
	from, to, with := max(x, 0), min(x+width, g.width), cell{number, g.styles.of(style)}
	for row := max(y, 0); row < min(y+height, g.height) && from < to; row++ {
		cells := g.cells[row*g.width:]
		if from > 0 && g.glyphs.values[cells[from-1].glyph].width > 1 { // It would hide the first cell.
			cells[from-1].glyph = 0
		}
		for i := from; i < to; i++ {
			cells[i] = with
		}
	}
}

func (g *grid) get(x, y int) (string, tcell.Style, int) {
	if !g.has(x, y) {
		return "", tcell.StyleDefault, 0
	}
	c := g.cells[y*g.width+x]
	return g.glyphs.values[c.glyph].text, g.styles.values[c.style], g.glyphs.values[c.glyph].width
}

// send puts the rows that differ from those sent last.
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
