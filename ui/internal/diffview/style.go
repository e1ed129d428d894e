package diffview

import (
	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/syntax"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

const (
	blockLines     = 48   // blockLines is the number of lines that are highlighted together.
	maxColoredLine = 1000 // A line with more bytes than this gets no syntax colors.
)

// colorBlock names lines of one side that are highlighted together, so that a comment or a string can span them.
type colorBlock struct {
	start int
	old   bool
}

// styles returns the style of each byte in a part of a line.
func (v *View) styles(index int, part extent) []style {
	l := &v.lines[index]
	styles := make([]style, part.to-part.from)
	within := func(e extent) []style {
		clamp := func(at int) int { return min(max(at-part.from, 0), len(styles)) }
		return styles[clamp(e.from):clamp(e.to)]
	}
	for i := range styles {
		styles[i].role = themes.Text
	}
	at := 0
	for _, span := range v.syntaxOf(index) {
		covered := within(extent{at, at + len(span.Text)})
		for i := range covered {
			covered[i].role = span.Role
		}
		at += len(span.Text)
	}
	mark := func(extents []extent, background themes.Role) {
		for _, e := range extents {
			covered := within(e)
			for i := range covered {
				covered[i] = style{themes.Text, background}
			}
		}
	}
	if words := changedWords(v.lines, index); l.op == gitdiff.OpAdd {
		mark(words, themes.DiffAddedWord)
	} else {
		mark(words, themes.DiffRemovedWord)
	}
	mark(v.matches(l.text, part), themes.SearchMatch)
	return styles
}

// syntaxOf returns a line in its syntax colors. It highlights the block around the line, which never reaches over a gap.
func (v *View) syntaxOf(index int) widget.Row {
	follows := func(at int) bool {
		l, previous := &v.lines[at], &v.lines[at-1]
		return l.op != gitdiff.OpContext || previous.op != gitdiff.OpContext || l.new == previous.new+1
	}
	block := colorBlock{start: index, old: v.lines[index].op == gitdiff.OpDelete}
	for block.start%blockLines != 0 && follows(block.start) {
		block.start--
	}
	if rows, ok := v.colors[block]; ok {
		return rows[index]
	}
	var indexes []int
	var texts []string
	for at := block.start; at == block.start || at < len(v.lines) && at%blockLines != 0 && follows(at); at++ {
		if l := &v.lines[at]; l.number(block.old) > 0 && len(l.text) <= maxColoredLine {
			indexes, texts = append(indexes, at), append(texts, l.text)
		}
	}
	rows := map[int]widget.Row{}
	for i, r := range syntax.Lines(v.file.Path, texts) {
		rows[indexes[i]] = r
	}
	v.colors[block] = rows
	return rows[index]
}
