package diffview

import (
	"strings"

	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

const tabWidth = 4

// glyph is a character as it is drawn.
type glyph struct {
	segment
	width int
}

// glyphs makes text visible: a tab becomes spaces, and a character that would not be seen becomes a symbol.
// There is a style for each byte of text.
func glyphs(text string, styles []style) []glyph {
	all := make([]glyph, 0, len(text))
	for at, column := 0, 0; at < len(text); {
		cluster, width := paint.First(text[at:])
		shown := cluster
		switch {
		case cluster == "\t":
			width = tabWidth - column%tabWidth
			shown = "    "[:width]
		case cluster == "\r":
			shown, width = "␍", 1
		case len(cluster) > 1 || cluster[0] < ' ' || cluster[0] > '~':
			shown = paint.Clean(cluster)
			width = paint.Width(shown)
			if width == 0 {
				shown, width = "�", 1
			}
		}
		all = append(all, glyph{segment{styles[at], shown}, width})
		at, column = at+len(cluster), column+width
	}
	return all
}

// wrap breaks text into rows, after a space if there is one in the second half of the row. It drops nothing.
func wrap(text string, styles []style, width int) (rows [][]segment) {
	for rest := glyphs(text, styles); len(rest) > 0 || len(rows) == 0; {
		end, afterSpace := 0, 0
		for used := 0; end < len(rest) && (end == 0 || used+rest[end].width <= width); end++ {
			used += rest[end].width
			if rest[end].text == " " && used > width/2 {
				afterSpace = end + 1
			}
		}
		if end < len(rest) && afterSpace > 0 {
			end = afterSpace
		}
		rows, rest = append(rows, join(rest[:end])), rest[end:]
	}
	return rows
}

// join merges neighbors that have the same style.
func join(glyphs []glyph) (segments []segment) {
	var text strings.Builder
	for i, g := range glyphs {
		text.WriteString(g.text)
		if i+1 == len(glyphs) || glyphs[i+1].style != g.style {
			segments = append(segments, segment{g.style, text.String()})
			text.Reset()
		}
	}
	return segments
}
