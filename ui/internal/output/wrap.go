package output

import (
	"github.com/rivo/uniseg"

	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

const tabWidth = 8

// cell is one character as the user sees it.
type cell struct {
	text  string
	width int
	style textStyle
	at    textPos
	match matchKind
}

func (c cell) end() textPos { return textPos{c.at.offset, c.at.index + len(c.text)} }

type row []cell

// wrap breaks a line into one or more rows. It breaks after a space if there is one in the second half of the row.
func wrap(rest row, width int) []row {
	var rows []row
	for {
		fit, space := 0, 0
		for used := 0; fit < len(rest) && (fit == 0 || used+rest[fit].width <= width); fit++ {
			used += rest[fit].width
			if rest[fit].text == " " && used > width/2 {
				space = fit + 1
			}
		}
		switch {
		case fit == len(rest):
		case rest[fit].text == " ":
			fit++ // The space hangs past the edge, where it is not seen.
		case space > 0:
			fit = space
		}
		rows, rest = append(rows, rest[:fit]), rest[fit:]
		if len(rest) == 0 {
			return rows
		}
	}
}

// splitCells returns the characters of the piece that starts at offset.
func splitCells(spans []span, offset int64) row {
	size := 0
	for _, s := range spans {
		size += len(s.text)
	}
	line, column, spanEnd := make(row, 0, size+1), 0, 0
	for _, s := range spans {
		spanEnd += len(s.text)
		for text := s.text; text != ""; {
			c, count := cell{text: text[:1], width: 1, style: s.style, at: textPos{offset, spanEnd - len(text)}}, 1
			switch {
			case c.text == "\t":
				c.text, count, text = " ", tabWidth-column%tabWidth, text[1:]
			case text[0] < 0x80 && (len(text) == 1 || text[1] < 0x80):
				text = text[1:]
			default:
				c.text, text, _, _ = uniseg.FirstGraphemeClusterInString(text, -1)
				c.width = paint.Width(c.text)
			}
			for ; count > 0 && c.width > 0; count-- {
				line, column = append(line, c), column+c.width
			}
		}
	}
	return line
}
