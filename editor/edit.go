package editor

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

const indentUnit = "  "

func indentation(text string) string { return text[:len(text)-len(strings.TrimLeft(text, " \t"))] }

// Insert puts text in place of the selection, as one undo step. Its line ends become the file's.
func (b *Buffer) Insert(text string) {
	from, to := b.Selection()
	b.edit(false, func() Point { return b.replace(from, to, text) })
}

// SetText replaces the whole text, line ends included, as one undo step. The cursor keeps its line and column.
func (b *Buffer) SetText(text string) {
	pos := b.Pos(b.cursor)
	b.edit(false, func() Point {
		b.record(change{0, slices.Clone(b.lines), split(text)})
		return b.Point(pos)
	})
}

// Type inserts a character. Each typed word is one undo step.
func (b *Buffer) Type(r rune) {
	from, to := b.Selection()
	version := b.version
	b.edit(b.typing && r != ' ', func() Point { return b.replace(from, to, string(r)) })
	b.typing = version != b.version
}

// Newline breaks the line and indents the new one, deeper where a block opens.
func (b *Buffer) Newline() {
	from, _ := b.Selection()
	head := b.Line(from.Line)[:from.Byte]
	indent := indentation(head)
	if b.syntax.language == YAML {
		if strings.HasPrefix(head[len(indent):], "- ") && strings.Contains(head, ":") && !strings.Contains(head, "{") {
			indent += indentUnit
		}
		if strings.HasSuffix(head, ":") || opensScalar(head) {
			indent += indentUnit
		}
	}
	b.Insert("\n" + indent)
}

// Delete removes the selection or, with none, the text from the cursor to p.
func (b *Buffer) Delete(p Point) {
	from, to := b.Selection()
	if from == to {
		to = b.clamp(p)
	}
	if from.Compare(to) > 0 {
		from, to = to, from
	}
	b.edit(false, func() Point { return b.replace(from, to, "") })
}

// Apply makes edits, whose spans all refer to the present text, as one undo step.
// It changes nothing if they overlap.
func (b *Buffer) Apply(edits []loop.Edit) error {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(x, y loop.Edit) int { return b.Point(x.Span.Start).Compare(b.Point(y.Span.Start)) })
	var places []Point
	for _, e := range edits {
		places = append(places, b.Point(e.Span.Start), b.Point(e.Span.End))
	}
	if !slices.IsSortedFunc(places, Point.Compare) {
		return errors.New("the edits overlap: apply them one at a time")
	}
	pos := b.Pos(b.cursor)
	b.edit(false, func() Point {
		for i, e := range slices.Backward(edits) {
			b.replace(places[2*i], places[2*i+1], e.Text)
		}
		return b.Point(pos)
	})
	return nil
}

// block gives the first and last selected line; a selection that ends at a line's start leaves that line out.
func (b *Buffer) block() (first, last int) {
	from, to := b.Selection()
	if to.Line > from.Line && to.Byte == 0 {
		to.Line--
	}
	return from.Line, to.Line
}

// rewrite changes the start of each selected line and keeps the selection on its text.
func (b *Buffer) rewrite(with func(string) string) {
	first, last := b.block()
	ends := []Point{b.anchor, b.cursor}
	b.edit(false, func() Point {
		for n := first; n <= last; n++ {
			old := b.Line(n)
			b.replace(Point{n, 0}, Point{n, len(old)}, with(old))
			for i, p := range ends {
				if p.Line == n && p.Byte > 0 {
					ends[i].Byte += len(b.Line(n)) - len(old)
				}
			}
		}
		return ends[1]
	})
	b.Select(ends[0], ends[1])
}

// Indent moves the selected lines one level in.
func (b *Buffer) Indent() {
	b.rewrite(func(text string) string {
		if text == "" {
			return text
		}
		return indentUnit + text
	})
}

// Outdent moves the selected lines one level out.
func (b *Buffer) Outdent() {
	b.rewrite(func(text string) string {
		if rest, ok := strings.CutPrefix(text, "\t"); ok {
			return rest
		}
		return strings.TrimPrefix(strings.TrimPrefix(text, " "), " ")
	})
}

// CommentMark starts a comment line in this buffer's file. It is empty for JSON and Markdown, which have none.
func (b *Buffer) CommentMark() string {
	if b.syntax.language == JSON || b.syntax.language == Markdown {
		return ""
	}
	if slices.Contains([]string{".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"}, filepath.Ext(b.Path())) {
		return "//"
	}
	return "#"
}

// Comment puts the comment mark before the selected lines, or removes it if they all have one.
func (b *Buffer) Comment() {
	mark := b.CommentMark()
	if mark == "" {
		return
	}
	first, last := b.block()
	all, column := true, maxFileSize
	for _, l := range b.lines[first : last+1] {
		if n := len(indentation(l.text)); n < len(l.text) {
			all, column = all && strings.HasPrefix(l.text[n:], mark), min(column, n)
		}
	}
	b.rewrite(func(text string) string {
		switch n := len(indentation(text)); {
		case n == len(text):
			return text
		case all:
			return text[:n] + strings.TrimPrefix(text[n+len(mark):], " ")
		default:
			return text[:column] + mark + " " + text[column:]
		}
	})
}
