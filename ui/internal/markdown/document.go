// Package markdown shows Markdown in the terminal: Render gives rows, and View adds a cursor, notes and search.
// People approve what they see, so HTML, comments, link targets and link definitions are shown as text.
package markdown

import (
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/syntax"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Render returns the rows of a Markdown text, each at most width cells wide. Rows have no key that shows the source,
// so the frontmatter is drawn faintly rather than folded. A text that is too large or too deeply nested is plain.
func Render(text string, width int) []widget.Row {
	d := parse(text)
	if d.root == nil {
		return widget.Wrapped(themes.Text, strings.TrimRight(text, "\r\n"), width)
	}
	var rows []widget.Row
	for _, line := range d.lines[:d.frontmatter] {
		rows = append(rows, widget.Wrapped(themes.Dim, line, width)...)
	}
	for _, b := range d.blocks(width) {
		if b.spaced && len(rows) > 0 {
			rows = append(rows, b.spacer)
		}
		rows = append(rows, b.rows...)
	}
	return rows
}

// RenderFile is like Render for a Markdown file, and returns highlighted source for any other.
func RenderFile(file, text string, width int) (rows []widget.Row) {
	if isMarkdown(file) {
		return Render(text, width)
	}
	for _, line := range syntax.Lines(file, splitLines(text)) {
		rows = append(rows, wrap(line, width)...)
	}
	return rows
}

func isMarkdown(file string) bool {
	extension := strings.ToLower(path.Ext(file))
	return extension == ".md" || extension == ".markdown"
}

// document is a parsed text.
type document struct {
	lines       []string
	frontmatter int      // the number of its lines, with both delimiters
	body        []byte   // the text after the frontmatter
	starts      []int    // the offset in body of each of its lines
	root        ast.Node // nil if the text is not rendered as Markdown
}

func parse(source string) *document {
	d := &document{lines: splitLines(source)}
	if len(source) > maxBytes || isCostly(d.lines) {
		return d
	}
	if len(d.lines) > 2 && d.lines[0] == "---" && strings.Contains(d.lines[1], ":") {
		if end := slices.Index(d.lines[1:], "---"); end >= 0 {
			d.frontmatter = end + 2
		}
	}
	for _, line := range d.lines[d.frontmatter:] {
		d.starts = append(d.starts, len(d.body))
		d.body = append(append(d.body, line...), '\n')
	}
	d.root = goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(d.body))
	return d
}

func splitLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
	}
	return lines
}

// lineAt returns the line, counted from 1, of an offset in the body.
func (d *document) lineAt(offset int) int {
	index, _ := slices.BinarySearch(d.starts, max(offset, 0)+1)
	return d.frontmatter + index
}

// lineOf returns the first line of a block node.
func (d *document) lineOf(node ast.Node) int {
	if node.Lines().Len() > 0 && node.Kind() != ast.KindFencedCodeBlock {
		return d.lineAt(node.Lines().At(0).Start)
	}
	return d.lineAt(node.Pos())
}

// linesOf returns the text of a block node, without the marks of the quotes and lists around it.
func (d *document) linesOf(node ast.Node) []string {
	return splitLines(string(node.Lines().Value(d.body)))
}

// isBlank reports whether a line, counted from 1, is empty apart from the marks of quotes.
func (d *document) isBlank(line int) bool { return strings.Trim(d.lines[line-1], " \t>") == "" }

// Heading is an entry in the outline of a document.
type Heading struct {
	Level, Line int // Both count from 1.
	Title       string
}

func (d *document) outline() (headings []Heading) {
	if d.root == nil {
		return nil
	}
	for node := d.root.FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok {
			headings = append(headings, Heading{heading.Level, d.lineOf(node), plain(d.inline(nil, node, themes.Text))})
		}
	}
	return headings
}
