package markdown

import (
	"regexp"
	"slices"
	"strings"
)

// Find implements reader.View. It searches the text as it is shown, and also finds words that wrapping has parted.
func (v *View) Find(text string, backward bool) bool {
	v.query = nil
	if text == "" {
		return false
	}
	v.query = regexp.MustCompile("(?i)" + regexp.QuoteMeta(strings.ToValidUTF8(text, "\uFFFD")))
	step, row := 1, v.cursor+1
	if backward {
		step, row = -1, v.cursor-1
	} else if v.aboveFirst && v.cursor == 0 {
		row = 0
	}
	for ; row >= 0 && row < len(v.rows); row += step {
		if v.matchStartsIn(row) {
			v.moveTo(min(row+v.area.H/3, len(v.rows)-1)) // This shows some of what follows.
			v.moveTo(row)
			return true
		}
	}
	return false
}

func (v *View) matchStartsIn(row int) bool {
	text := plain(v.rows[row])
	length := len(text)
	if row+1 < v.stops[v.stopAtRow(row)].end {
		text += " " + strings.TrimLeft(plain(v.rows[row+1]), " ▎┃↪")
	}
	return slices.ContainsFunc(v.query.FindAllStringIndex(text, 1), func(match []int) bool { return match[0] < length })
}
