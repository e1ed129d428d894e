// Package paint draws untrusted text safely. Markup tags, escape sequences and control bytes in the text are displayed
// and never interpreted.
package paint

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"
)

// Clean makes text safe to draw on one row. A tab or line ending becomes a space, any other ASCII control character
// becomes its symbol (such as ␛), and invalid UTF-8 or a change of writing direction becomes �.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			return ' '
		case r < ' ':
			return '␀' + r
		case !isSingleCell(r) && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// First returns the first character (grapheme cluster) of text and its width in cells.
func First(text string) (cluster string, cells int) {
	if r, size := utf8.DecodeRuneInString(text); isSingleCell(r) {
		if next, more := utf8.DecodeRuneInString(text[size:]); more == 0 || isSingleCell(next) {
			return text[:size], 1
		}
	}
	cluster, _, cells, _ = uniseg.FirstGraphemeClusterInString(text, -1)
	return cluster, cells
}

// isSingleCell reports whether r is printable ASCII or a box-drawing character. These fill most of the screen, take
// one cell each and never combine with each other, so they need no grapheme segmentation.
func isSingleCell(r rune) bool { return ' ' <= r && r <= '~' || '─' <= r && r <= '╿' }

// Width returns the number of cells that Text needs to draw text.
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

// blanker is a screen that can clear a rectangle in one call.
type blanker interface {
	Blank(x, y, width, height int, style tcell.Style)
}

// Fill blanks a rectangle.
func Fill(screen tcell.Screen, x, y, width, height int, style tcell.Style) {
	if fast, ok := screen.(blanker); ok {
		fast.Blank(x, y, width, height, style)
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
	if fittingPrefixLen(text, width) == len(text) {
		return text
	}
	return text[:fittingPrefixLen(text, width-1)] + "…"
}

// Wrap breaks text into clean rows of at most width cells, at spaces where it can.
// Line ends are kept, and a tab is four spaces.
func Wrap(text string, width int) []string {
	var rows []string
	for line := range strings.SplitSeq(text, "\n") {
		line = Clean(strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "    "))
		for {
			end := fittingPrefixLen(line, max(width, 2))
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

// fittingPrefixLen returns the length in bytes of the longest prefix of text that fits in width cells.
func fittingPrefixLen(text string, width int) int {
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
