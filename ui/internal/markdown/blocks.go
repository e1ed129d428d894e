package markdown

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/syntax"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// block is a part of a document that the cursor can stand on, such as a paragraph, a list item or a row of a table.
type block struct {
	first, last int // source lines, counted from 1
	rows        []widget.Row
	spaced      bool       // spacer is drawn above it
	spacer      widget.Row // empty, apart from the bars of quotes
}

// margin is what a quote or a list item puts before its rows.
type margin struct {
	first, rest widget.Span
	used        bool // first has been drawn
}

// renderer turns a document into blocks.
type renderer struct {
	*document
	width   int // what the margins leave
	margins []margin
	done    []block
}

// minWidth is the width below which quotes and lists indent no further.
const minWidth = 10

func (d *document) blocks(width int) []block {
	r := renderer{document: d, width: width}
	r.children(d.root)
	for i := range r.done {
		b := &r.done[i]
		b.last = len(d.lines)
		if i+1 < len(r.done) {
			b.last = max(r.done[i+1].first-1, b.first)
		}
		for b.last > b.first && d.isBlank(b.last) {
			b.last--
		}
	}
	return r.done
}

func (r *renderer) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		r.node(node)
	}
}

func (r *renderer) node(node ast.Node) {
	line := r.lineOf(node)
	switch n := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		r.add(line, wrap(r.inline(nil, n, themes.Text), r.width))
	case *ast.Heading:
		r.add(line, r.heading(n))
	case *ast.ThematicBreak:
		r.add(line, []widget.Row{rule("─", r.width)})
	case *ast.Blockquote:
		bar := widget.Span{Role: themes.Dim, Text: "▎ "}
		r.indent(n, margin{first: bar, rest: bar})
	case *ast.List:
		r.list(n)
	case *ast.FencedCodeBlock:
		var rows []widget.Row
		if n.Info != nil {
			rows = widget.Wrapped(themes.Dim, string(n.Info.Value(r.body)), r.width-2)
		}
		r.code(line, append(rows, syntax.Lines(string(n.Language(r.body)), r.linesOf(n))...))
	case *ast.CodeBlock:
		r.code(line, syntax.Lines("", r.linesOf(n)))
	case *gfm.Table:
		r.table(n)
	default: // HTML and link definitions are shown as they were written.
		lines := r.linesOf(n)
		if html, ok := n.(*ast.HTMLBlock); ok && html.HasClosure() {
			lines = append(lines, splitLines(string(html.ClosureLine.Value(r.body)))...)
		}
		r.add(line, widget.Wrapped(themes.Text, strings.Join(lines, "\n"), r.width))
	}
}

func (r *renderer) heading(n *ast.Heading) []widget.Row {
	if n.Level > 2 {
		return wrap(r.inline(widget.Styled(themes.Dim, strings.Repeat("#", n.Level)+" "), n, themes.Heading), r.width)
	}
	rows := wrap(r.inline(nil, n, themes.Heading), r.width)
	if n.Level == 1 {
		return append(rows, rule("═", r.width))
	}
	return append(rows, rule("─", rows[0].Width()))
}

func rule(line string, width int) widget.Row {
	return widget.Styled(themes.Border, strings.Repeat(line, max(width, 0)))
}

func (r *renderer) list(n *ast.List) {
	for item := n.FirstChild(); item != nil; item = item.NextSibling() {
		marker := "• "
		if n.IsOrdered() {
			marker = r.numberOf(item, n.Start) + string(n.Marker) + " "
		}
		r.indent(item, margin{
			first: widget.Span{Role: themes.Dim, Text: marker},
			rest:  widget.Span{Role: themes.Text, Text: strings.Repeat(" ", paint.Width(marker))},
		})
	}
}

// numberOf returns the number that the author gave a list item, since other text may refer to it.
func (r *renderer) numberOf(item ast.Node, otherwise int) string {
	rest := strings.TrimLeft(string(r.body[max(item.Pos(), 0):min(item.Pos()+16, len(r.body))]), " \t")
	if number := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]; number != "" {
		return number
	}
	return strconv.Itoa(otherwise)
}

// indent renders the children of a quote or a list item behind a margin.
func (r *renderer) indent(node ast.Node, m margin) {
	margins, width := len(r.margins), r.width
	if left := width - paint.Width(m.first.Text); left >= minWidth {
		r.margins, r.width = append(r.margins, m), left
	}
	if !node.HasChildren() {
		r.add(r.lineOf(node), nil)
	}
	r.children(node)
	r.margins, r.width = r.margins[:margins], width
}

// code adds lines of code behind a bar. The rest of a line that does not fit is marked with an arrow.
func (r *renderer) code(line int, lines []widget.Row) {
	var rows []widget.Row
	for _, code := range lines {
		bar := widget.Styled(themes.Border, "│ ")
		for _, row := range wrap(code, r.width-2) {
			rows, bar = append(rows, slices.Concat(bar, row)), widget.Styled(themes.Dim, "↪ ")
		}
	}
	r.add(line, rows)
}

// add makes a block of rows that start at a source line, and puts the margins before them.
func (r *renderer) add(line int, rows []widget.Row) {
	if len(rows) == 0 {
		rows = []widget.Row{nil}
	}
	b := block{first: line, spaced: line > 1 && r.isBlank(line-1)}
	for _, m := range r.margins {
		if m.used {
			b.spacer = append(b.spacer, m.rest)
		}
	}
	for _, row := range rows {
		var lead widget.Row
		for i, m := range r.margins {
			span := m.first
			if m.used {
				span = m.rest
			}
			lead, r.margins[i].used = append(lead, span), true
		}
		b.rows = append(b.rows, append(lead, row...))
	}
	r.done = append(r.done, b)
}
