package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

const (
	columnGap   = 3  // cells between two columns
	longestWord = 24 // cells; a longer word may be broken to make a table fit
)

// table adds a block for each row of a table. If the columns cannot fit, each row becomes a list of its cells.
func (r *renderer) table(n *gfm.Table) {
	var cells [][]widget.Row
	for row := n.FirstChild(); row != nil; row = row.NextSibling() {
		cells = append(cells, r.cells(row))
	}
	header := r.lineOf(n)
	widths, wrapped := columnWidths(cells, r.width)
	var names []string
	for _, name := range cells[0] {
		names = append(names, paint.Truncate(plain(name), longestWord))
	}
	for i, row := range cells {
		var rows []widget.Row
		if widths == nil {
			rows = r.stacked(names, row, i == 0)
		} else {
			rows = sideBySide(row, widths, n.Alignments)
		}
		if i+1 < len(cells) && (i == 0 || wrapped) {
			rows = append(rows, r.tableRule(widths))
		}
		r.add(header+i+min(i, 1), rows) // The line after the header holds the delimiters.
	}
}

// cells returns the texts of a row. The parser drops cells that have no column, so they are added to the last one.
func (r *renderer) cells(row ast.Node) (cells []widget.Row) {
	role := themes.Text
	if row.Kind() == gfm.KindTableHeader {
		role = themes.Strong
	}
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		cells = append(cells, r.inline(nil, cell, role))
	}
	if last := row.LastChild(); last != nil && last.Lines().Len() > 0 {
		rest, _, _ := bytes.Cut(r.body[last.Lines().At(0).Stop:], []byte("\n"))
		if extra := strings.Trim(string(rest), "| \t"); extra != "" {
			cells[len(cells)-1] = cells[len(cells)-1].Add(role, " | "+extra)
		}
	}
	return cells
}

// columnWidths shares a width among the columns, and reports whether any cell wraps. It returns nil if words would
// have to be broken.
func columnWidths(cells [][]widget.Row, width int) (widths []int, wrapped bool) {
	widths = slices.Repeat([]int{1}, len(cells[0]))
	wanted, total := slices.Clone(widths), slices.Clone(widths)
	for _, row := range cells {
		for i, cell := range row {
			text := strings.ReplaceAll(plain(cell), "\t", "    ")
			wanted[i], total[i] = max(wanted[i], paint.Width(text)), total[i]+paint.Width(text)
			for word := range strings.FieldsSeq(text) {
				widths[i] = max(widths[i], min(paint.Width(word), longestWord))
			}
		}
	}
	spare := width - columnGap*(len(widths)-1)
	for _, w := range widths {
		spare -= w
	}
	if spare < 0 {
		return nil, true
	}
	for spare > 0 && !slices.Equal(widths, wanted) {
		best := -1 // One more cell saves a column about total/width² rows.
		for i, w := range widths {
			if w < wanted[i] && (best < 0 || total[i]*widths[best]*widths[best] > total[best]*w*w) {
				best = i
			}
		}
		widths[best]++
		spare--
	}
	return widths, !slices.Equal(widths, wanted)
}

func sideBySide(cells []widget.Row, widths []int, alignments []gfm.Alignment) []widget.Row {
	columns, height := make([][]widget.Row, len(cells)), 0
	for i, cell := range cells {
		columns[i] = wrap(cell, widths[i])
		height = max(height, len(columns[i]))
	}
	rows := make([]widget.Row, height)
	for y := range rows {
		for i, column := range columns {
			var text widget.Row
			if y < len(column) {
				text = column[y]
			}
			if i > 0 {
				rows[y] = rows[y].Add(themes.Border, " │ ")
			}
			rows[y] = append(rows[y], align(text, widths[i], alignments[i])...)
		}
	}
	return rows
}

func align(text widget.Row, width int, alignment gfm.Alignment) widget.Row {
	spare := max(width-text.Width(), 0)
	left := map[gfm.Alignment]int{gfm.AlignRight: spare, gfm.AlignCenter: spare / 2}[alignment]
	return append(widget.Styled(themes.Text, strings.Repeat(" ", left)), text...).Add(themes.Text, strings.Repeat(" ", spare-left))
}

// stacked puts each cell on a row of its own, after the name of its column. The header just lists those names.
func (r *renderer) stacked(names []string, cells []widget.Row, isHeader bool) (rows []widget.Row) {
	if isHeader {
		text := slices.Clone(cells[0])
		for _, name := range cells[1:] {
			text = append(text.Add(themes.Border, " │ "), name...)
		}
		return wrap(text, r.width)
	}
	for i, cell := range cells {
		if names[i] != "" {
			cell = append(widget.Styled(themes.Dim, names[i]+": "), cell...)
		}
		rows = append(rows, wrap(cell, r.width)...)
	}
	return rows
}

func (r *renderer) tableRule(widths []int) widget.Row {
	if widths == nil {
		return rule("─", r.width)
	}
	var parts []string
	for _, w := range widths {
		parts = append(parts, strings.Repeat("─", w))
	}
	return widget.Styled(themes.Border, strings.Join(parts, "─┼─"))
}
