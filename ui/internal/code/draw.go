package code

import (
	"fmt"
	"slices"
	"sort"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

// Draw draws the lines in view.
func (p *Pane) Draw(screen tcell.Screen) {
	left, _, full, _ := p.GetInnerRect()
	x, y, width, height := p.textArea()
	paint.Fill(screen, left, y, full, height, p.theme.Style(themes.Text))
	if width <= 0 || height <= 0 {
		return
	}
	p.layouts, p.oldLayouts = map[int]*lineLayout{}, p.layouts
	p.top = p.moveRows(p.top, 0)
	if p.followCursor {
		p.scrollToCursor()
	}
	for r, bottom := p.top, y+height; r.line < p.buffer.Len() && y < bottom; r = (row{line: r.line + 1}) {
		background := themes.Text
		if r.line == p.buffer.Cursor().Line {
			background = themes.CurrentLine
		}
		var rows [][]cell
		for part, last := r.part, p.nearestPart(r.line, r.part+bottom-y-1); part <= last; part++ {
			rows = append(rows, p.cellsOf(row{r.line, part}, p.left, width))
		}
		lastRow := rows[len(rows)-1]
		styles, mark := p.styles(r.line, rows[0][0].offset, lastRow[len(lastRow)-1].offset, background)
		if r.part == 0 {
			p.drawGutter(screen, left, y, x-left, r.line+1, mark)
		}
		for _, cells := range rows {
			if background != themes.Text {
				paint.Fill(screen, x, y, width, 1, p.theme.Style(background))
			}
			for _, c := range cells {
				if at := c.x - p.left; at >= 0 && at+c.width <= width {
					style := styles(c.offset)
					paint.Fill(screen, x+at+1, y, c.width-1, 1, style)
					screen.Put(x+at, y, c.text, style)
				}
			}
			y++
		}
	}
	if x, y, visible := p.CursorOnScreen(); visible && p.HasFocus() {
		screen.ShowCursor(x, y)
	}
}

func (p *Pane) drawGutter(screen tcell.Screen, x, y, width, number int, mark themes.Role) {
	paint.Text(screen, x, y, width, fmt.Sprintf("%*d ", width-1, number), p.theme.Style(themes.Gutter))
	switch {
	case mark == themes.Error:
		screen.Put(x, y, "✗", p.theme.On(mark, themes.Gutter))
	case slices.Contains(p.breakpoints, number):
		screen.Put(x, y, "●", p.theme.On(themes.Error, themes.Gutter))
	case mark == themes.Warning:
		screen.Put(x, y, "!", p.theme.On(mark, themes.Gutter))
	}
}

// diagnosticRanges returns the ranges to underline on a line, and the theme role of its most severe diagnostic.
func (p *Pane) diagnosticRanges(line int) (ranges []editor.Token, mark themes.Role) {
	for _, d := range p.diagnostics {
		if d.Span.Start.Line > line+1 && line < p.buffer.Len()-1 || max(d.Span.Start.Line, d.Span.End.Line) <= line {
			continue
		}
		from, to := p.buffer.Point(d.Span.Start), p.buffer.Point(d.Span.End)
		if from.Line < line {
			from.Byte = 0
			if to == (editor.Point{Line: line}) {
				continue
			}
		}
		if to.Line > line {
			to.Byte = len(p.buffer.Line(line))
		}
		role := themes.Warning
		if d.Severity == loop.Error {
			role = themes.Error
		}
		if mark != themes.Error {
			mark = role
		}
		ranges = append(ranges, editor.Token{Start: from.Byte, End: max(to.Byte, from.Byte+1), Role: string(role)})
	}
	return ranges, mark
}

// matchesNear returns the matches of the search between two byte offsets of a line, and some on either side.
func (p *Pane) matchesNear(line, first, last int) [][]int {
	const margin = 4096 // bytes; a longer match is marked only while most of it is in view
	text, start := p.buffer.Line(line), max(first-margin, 0)
	matches := p.query.Matches(text[start:min(last+margin, len(text))])
	for _, m := range matches {
		m[0], m[1] = m[0]+start, m[1]+start
	}
	return matches
}

// styles returns a function that gives the style at each byte offset of a line from first to last, and the role of the
// line's gutter mark.
func (p *Pane) styles(line, first, last int, background themes.Role) (func(int) tcell.Style, themes.Role) {
	tokens, matches := p.buffer.Tokens(line), p.matchesNear(line, first, last)
	underlined, mark := p.diagnosticRanges(line)
	carets := caretsOn(p.buffer.Carets(), line)
	return func(at int) tcell.Style {
		style := p.theme.On(roleAt(tokens, at, themes.Text), background)
		severity := roleAt(underlined, at, "")
		if severity != "" {
			style = p.theme.On(severity, background)
		}
		if i := sort.Search(len(matches), func(i int) bool { return at < matches[i][1] }); i < len(matches) && matches[i][0] <= at {
			style = p.theme.Style(themes.SearchMatch)
		}
		here := editor.Point{Line: line, Byte: at}
		selected, hasCursor := caretAt(carets, here)
		if selected {
			style = p.theme.Style(themes.Selection)
		}
		if hasCursor && here != p.buffer.Cursor() { // The terminal has only one cursor of its own.
			style = p.theme.Style(themes.Text).Reverse(true)
		}
		if severity != "" {
			style = style.Underline(true)
		}
		return style
	}, mark
}

func roleAt(tokens []editor.Token, at int, fallback themes.Role) themes.Role {
	for _, t := range tokens {
		if t.Start <= at && at < t.End {
			return themes.Role(t.Role)
		}
	}
	return fallback
}
