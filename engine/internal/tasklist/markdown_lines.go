package tasklist

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

const (
	bullet = `(?:[-*+]|\d{1,9}[.)])`
	// boxLine matches the start of a line with a task box. Its groups are the margin, the bullets and the box.
	// A box needs no bullet if it is [ ] or [x]. A link such as [x](url) is none.
	boxLine = `^([ \t>]*)(?:((?:` + bullet + `[ \t\x{A0}]*)+)(\[(?:[ \x{A0}]*| ?[xX✓✔] ?|[-~/>!?])\])|(\[[ xX]\]))(?:$|[^(])`
)

// line is a line of Markdown, and what the parser has found on it.
type line struct {
	text    string
	start   int
	hidden  bool // it is in a code fence, a comment or the frontmatter
	code    bool // it is in an indented code block
	follows bool // it continues the paragraph of the line above
	item    bool // a list item begins on it
	level   int  // that of the heading that begins on it, or 0
	heading string
	box     *box
}

// box is a task box. Its offsets are in its line, and take in the brackets.
type box struct {
	from, to int
	open     bool
}

// commentParser is the parser of HTML blocks, for comments alone. Other tags, such as <details>, often hold tasks.
type commentParser struct{ parser.BlockParser }

func (p commentParser) Open(parent ast.Node, reader mdtext.Reader, pc parser.Context) (ast.Node, parser.State) {
	if text, _ := reader.PeekLine(); !bytes.HasPrefix(bytes.TrimSpace(text), []byte("<!--")) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

func parseBlocks(source string) ast.Node {
	return parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 1), util.Prioritized(parser.NewThematicBreakParser(), 2),
		util.Prioritized(parser.NewListParser(), 3), util.Prioritized(parser.NewListItemParser(), 4),
		util.Prioritized(parser.NewCodeBlockParser(), 5), util.Prioritized(parser.NewATXHeadingParser(), 6),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 7), util.Prioritized(parser.NewBlockquoteParser(), 8),
		util.Prioritized(commentParser{parser.NewHTMLBlockParser()}, 9), util.Prioritized(parser.NewParagraphParser(), 10),
	)).Parse(mdtext.NewReader([]byte(source)))
}

// markdownLines splits a text into lines, and notes the blocks and boxes on them.
func markdownLines(text string) ([]line, error) {
	const maxLines = 200_000
	if strings.Count(text, "\n") > maxLines {
		return nil, fmt.Errorf("it has more than the limit of %d lines; split it", maxLines)
	}
	body := frontmatterEnd(text)
	// The parser's time grows with the square of the depth.
	tooDeep := regexp.MustCompile(`^(?:[ \t]*(?:>|` + bullet + `[ \t])){60}|^[ \t]{400,}` + bullet)
	var lines []line
	start := 0
	for l := range strings.SplitSeq(text, "\n") {
		if len(l) >= 60 && tooDeep.MatchString(l) {
			return nil, fmt.Errorf("line %d is nested too deeply; flatten the list", len(lines)+1)
		}
		lines = append(lines, line{text: l, start: start, hidden: start < body})
		start += len(l) + 1
	}
	source := strings.Repeat("\n", body) + text[body:]
	err := ast.Walk(parseBlocks(source), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || n.Type() != ast.TypeBlock {
			return ast.WalkContinue, nil
		}
		return ast.WalkContinue, noteBlock(lines, source, n)
	})
	findBoxes(lines)
	return lines, err
}

// frontmatterEnd returns the offset after a text's frontmatter, or 0. Two rules with tasks between them are none.
func frontmatterEnd(text string) int {
	front := regexp.MustCompile(`^\s*---[ \t]*\n(?:#.*\n)*[\w"'-]+:(?s:.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)`).FindString(text)
	if regexp.MustCompile(`(?m)^[-*+] \[[ xX]\] `).MatchString(front) {
		return 0
	}
	return len(front)
}

// noteBlock marks the lines of one block.
func noteBlock(lines []line, source string, n ast.Node) error {
	segments := n.Lines()
	if segments.Len() == 0 {
		return nil
	}
	first, last := lineIndex(lines, segments.At(0).Start), lineIndex(lines, segments.At(segments.Len()-1).Start)
	if n.Parent().Kind() == ast.KindListItem && n.PreviousSibling() == nil && n.Kind() != ast.KindFencedCodeBlock {
		lines[first].item = true
	}
	unclosed := ""
	switch n := n.(type) {
	case *ast.Heading:
		lines[first].level, lines[first].heading = n.Level, strings.TrimSpace(source[segments.At(0).Start:segments.At(0).Stop])
	case *ast.FencedCodeBlock:
		if segments.At(segments.Len()-1).Stop >= len(source) {
			unclosed = fmt.Sprintf("the code fence on line %d", first)
		}
	case *ast.HTMLBlock:
		if n.HasClosure() {
			last = lineIndex(lines, n.ClosureLine.Start)
		} else if !strings.Contains(lines[last].text, "-->") {
			unclosed = fmt.Sprintf("the comment on line %d", first+1)
		}
	}
	for i := first; i <= last; i++ {
		lines[i].hidden = n.Kind() == ast.KindFencedCodeBlock || n.Kind() == ast.KindHTMLBlock
		lines[i].code = n.Kind() == ast.KindCodeBlock
		lines[i].follows = i > first && !n.IsRaw()
		if unclosed != "" && strings.Contains(lines[i].text, "[ ]") {
			return fmt.Errorf("%s is not closed, and hides the task on line %d; close it", unclosed, i+1)
		}
	}
	return nil
}

func lineIndex(lines []line, offset int) int {
	i, found := slices.BinarySearchFunc(lines, offset, func(l line, offset int) int { return cmp.Compare(l.start, offset) })
	if !found {
		i--
	}
	return i
}

// findBoxes notes the box at the start of each line or heading. It goes by the line, because people indent more freely than Markdown allows.
func findBoxes(lines []line) {
	inLine, inHeading := regexp.MustCompile(boxLine), regexp.MustCompile(`^[ >]*#+ +(\[[ xX]\])(?:$|[^(])`)
	for i, l := range lines {
		m := inLine.FindStringSubmatchIndex(l.text)
		if m == nil {
			m = inHeading.FindStringSubmatchIndex(l.text)
		} else if m[6] >= 0 {
			m, lines[i].level = m[:8], 0 // A rule below a box does not make it a heading.
		}
		if m != nil && !l.hidden {
			from, to := m[len(m)-2], m[len(m)-1]
			lines[i].box = &box{from, to, strings.TrimSpace(l.text[from+1:to-1]) == ""}
		}
	}
}

// margin returns the column at which a line's text begins, after blanks and the marks of block quotes, and that text.
func margin(text string) (column int, rest string) {
	rest = strings.TrimLeft(text, " \t>")
	for _, c := range text[:len(text)-len(rest)] {
		column++
		if c == '\t' {
			column = (column + 3) / 4 * 4
		}
	}
	return column, rest
}
