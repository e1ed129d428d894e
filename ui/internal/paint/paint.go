// Package paint puts text on the screen as text: no tag, escape or control byte in it acts.
package paint

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"
)

// Clean makes text safe for one row. A tab or line end becomes a space, another control
// character its picture (␛), and broken UTF-8 or a change of writing direction becomes �.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			return ' '
		case r < ' ':
			return '␀' + r
		case !simple(r) && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// First is the first character of a text, as a reader counts them, and its width in cells.
func First(text string) (cluster string, cells int) {
	if r, size := utf8.DecodeRuneInString(text); simple(r) {
		if next, more := utf8.DecodeRuneInString(text[size:]); more == 0 || simple(next) {
			return text[:size], 1
		}
	}
	cluster, _, cells, _ = uniseg.FirstGraphemeClusterInString(text, -1)
	return cluster, cells
}

// simple is true of what fills most of the screen: ASCII and box lines, which take one cell and do not join each other.
func simple(r rune) bool { return ' ' <= r && r <= '~' || '─' <= r && r <= '╿' }

// Width is the number of cells that Text needs for text.
func Width(text string) (width int) {
	for rest := Clean(text); rest != ""; {
		cluster, cells := First(rest)
		rest, width = rest[len(cluster):], width+cells
	}
	return width
}

// Text draws text from x, y, cut off at width cells, and returns the cells it used.
func Text(screen tcell.Screen, x, y, width int, text string, style tcell.Style) int {
	used := 0
	for rest := Clean(text); rest != ""; {
		cluster, cells := First(rest)
		rest = rest[len(cluster):]
		if used+cells > width {
			break
		}
		if cells > 0 {
			screen.Put(x+used, y, cluster, style)
			used += cells
		}
	}
	return used
}

// blanker is a screen that can blank many cells at once.
type blanker interface {
	Blank(x, y, width, height int, style tcell.Style)
}

// Fill blanks a rectangle.
func Fill(screen tcell.Screen, x, y, width, height int, style tcell.Style) {
	if quick, ok := screen.(blanker); ok {
		quick.Blank(x, y, width, height, style)
		return
	}
	for row := y; row < y+height; row++ {
		for column := x; column < x+width; column++ {
			screen.Put(column, row, " ", style)
		}
	}
}

// Truncate cleans text and, if it is wider than width, ends it with an ellipsis.
func Truncate(text string, width int) string {
	text = Clean(text)
	if width <= 0 {
		return ""
	}
	if fit(text, width) == len(text) {
		return text
	}
	return text[:fit(text, width-1)] + "…"
}

// Wrap breaks text into clean rows of at most width cells, at spaces where it can.
// Line ends are kept, and a tab is four spaces.
func Wrap(text string, width int) []string {
	var rows []string
	for line := range strings.SplitSeq(text, "\n") {
		line = Clean(strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "    "))
		for {
			end := fit(line, max(width, 2))
			if end == 0 {
				cluster, _ := First(line)
				end = len(cluster)
			}
			if end == len(line) {
				break
			}
			next := end
			if space := strings.LastIndexByte(line[:end+1], ' '); space > 0 && strings.TrimSpace(line[:space]) != "" {
				end, next = space, space+1
			}
			rows, line = append(rows, line[:end]), line[next:]
		}
		rows = append(rows, line)
	}
	return rows
}

// fit is the length in bytes of the longest start of text that takes at most width cells.
func fit(text string, width int) int {
	length := 0
	for text != "" {
		cluster, cells := First(text)
		text = text[len(cluster):]
		width -= cells
		if width < 0 {
			break
		}
		length += len(cluster)
	}
	return length
}
