package diffview

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

const (
	minSplitWidth = 44
	maxLaidOut    = 1000 // maxLaidOut is the number of items whose rows are kept.
)

// segment is text in one style.
type segment struct {
	style
	text string
}

// style is a role on a background. An empty background is that of the row.
type style struct{ role, background themes.Role }

// cell is one column's part of a row.
type cell struct {
	numbers    string
	background themes.Role
	sign       widget.Span
	text       []segment
}

// row is a row of the screen. It has two cells for lines that are side by side, and otherwise one.
type row []cell

func (r row) hasMatch() bool {
	return slices.ContainsFunc(r, func(c cell) bool {
		return slices.ContainsFunc(c.text, func(s segment) bool { return s.background == themes.SearchMatch })
	})
}

// column returns where a cell of a row starts within the area, and its width. Each starts with room for the cursor's mark,
// and the last column of the area is for the scroll bar.
func (v *View) column(index, of int) (x, width int) {
	width = v.area.W - 1
	switch {
	case of == 1:
		return 0, width
	case index == 0:
		return 0, width / 2
	}
	return width / 2, width - width/2
}

// textWidth returns the room for text in a cell, after the cursor's mark, the numbers and the sign.
func textWidth(cellWidth int, numbers string) int { return max(cellWidth-len(numbers)-3, 4) }

// rows returns the rows of an item, of which there is at least one.
func (v *View) rows(index int) []row {
	rows, ok := v.laidOut[index]
	if !ok {
		if len(v.laidOut) > maxLaidOut {
			clear(v.laidOut)
		}
		rows = v.layOut(v.items[index])
		v.laidOut[index] = rows
	}
	return rows
}

func (v *View) layOut(it item) (rows []row) {
	_, width := v.column(0, 1)
	indent := v.numbers(0, 0)
	if v.split {
		indent = v.numbers(0)
	}
	say := func(sign widget.Span, role themes.Role, text string) {
		for _, part := range paint.Wrap(text, textWidth(width, indent)) {
			rows = append(rows, row{{numbers: indent, sign: sign, text: []segment{{style{role: role}, part}}}})
		}
	}
	switch it.kind {
	case summaryItem:
		if summary := v.file.Summary(); summary != "" {
			say(widget.Span{}, themes.Accent, summary)
		} else {
			say(widget.Span{}, themes.Dim, "No line changed.")
		}
	case foldItem:
		say(widget.Span{}, themes.Dim, fmt.Sprintf("⋯ %s, %s (Enter shows it)", v.file.whyFolded(), widget.Count(v.file.Added+v.file.Removed, "changed line")))
	case gapItem:
		say(widget.Span{}, themes.Dim, v.gapLabel(it.gap))
	case noteItem:
		bar, role := widget.Span{Role: themes.Waiting, Text: "┃"}, themes.Text
		if it.note.Earlier {
			bar, role = widget.Span{Role: themes.Dim, Text: "┆"}, themes.Dim
		}
		heading := it.note.Heading
		if it.note.EndLine > it.note.Line {
			heading += fmt.Sprintf(" (lines %d–%d)", it.note.Line, it.note.EndLine)
		}
		say(bar, role, strings.TrimPrefix(heading+": ", ": ")+it.note.Text)
		if first := rows[0][0].text[0].text; strings.HasPrefix(first, heading+":") {
			rows[0][0].text = []segment{{style{role: bar.Role}, heading + ":"}, {style{role: role}, first[len(heading)+1:]}}
		}
	case lineItem:
		return v.layOutLine(it)
	}
	return rows
}

func (v *View) layOutLine(it item) (rows []row) {
	if !v.split {
		_, width := v.column(0, 1)
		for _, c := range v.cells(it.left, it.piece, width, v.numbers(v.number(it, true), v.number(it, false))) {
			rows = append(rows, row{c})
		}
		return rows
	}
	for side, index := range []int{it.left, it.right} {
		_, width := v.column(side, 2)
		for i, c := range v.cells(index, it.piece, width, v.numbers(v.number(it, side == 0))) {
			if i == len(rows) {
				rows = append(rows, make(row, 2))
			}
			rows[i][side] = c
		}
	}
	return rows
}

// numbers formats line numbers. A zero leaves its place empty.
func (v *View) numbers(numbers ...int) (text string) {
	for _, n := range numbers {
		digits := ""
		if n > 0 {
			digits = strconv.Itoa(n)
		}
		text += fmt.Sprintf("%*s ", v.digits, digits)
	}
	return text
}

// cells lays out a piece of a line. Every row of a changed line has its sign, so that it reads well without colors.
func (v *View) cells(index, piece, width int, numbers string) (cells []cell) {
	if index == none {
		return nil
	}
	l := &v.lines[index]
	part := l.piece(piece)
	if piece > 0 && part.from == part.to {
		return nil
	}
	c, blank := cell{numbers: numbers}, strings.Repeat(" ", len(numbers))
	switch l.op {
	case gitdiff.OpAdd:
		c.background, c.sign = themes.DiffAddedLine, widget.Span{Role: themes.DiffAdded, Text: "+"}
	case gitdiff.OpDelete:
		c.background, c.sign = themes.DiffRemovedLine, widget.Span{Role: themes.DiffRemoved, Text: "-"}
	case gitdiff.OpContext:
	}
	isLast := part.to == len(l.text)
	// The carriage return of a Windows line ending is shown only where it is the change.
	if other := &v.lines[index+l.partner]; isLast && strings.HasSuffix(l.text, "\r") && strings.HasSuffix(other.text, "\r") {
		part.to = max(part.to-1, part.from)
	}
	for i, text := range wrap(l.text[part.from:part.to], v.styles(index, part), textWidth(width, numbers)) {
		if i > 0 || piece > 0 {
			c.numbers = blank
		}
		c.text = text
		cells = append(cells, c)
	}
	if l.noNewline && isLast {
		for _, text := range paint.Wrap("No newline at the end of the file", textWidth(width, numbers)) {
			cells = append(cells, cell{numbers: blank, sign: widget.Span{Role: themes.Warning, Text: `\`}, text: []segment{{style{role: themes.Dim}, text}}})
		}
	}
	return cells
}
