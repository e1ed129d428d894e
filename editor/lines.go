package editor

import (
	"path/filepath"
	"slices"
	"strings"
)

const indentUnit = "  "

func indentation(text string) string { return text[:len(text)-len(strings.TrimLeft(text, " \t"))] }

// selectedLines gives the first and last selected line; a selection that ends at a line's start leaves that line out.
func (b *Buffer) selectedLines() (first, last int) {
	from, to := b.Selection()
	if to.Line > from.Line && to.Byte == 0 {
		to.Line--
	}
	return from.Line, to.Line
}

// rewrite changes the start of each selected line and keeps the selection on its text.
func (b *Buffer) rewrite(with func(string) string) {
	first, last := b.selectedLines()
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
	first, last := b.selectedLines()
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
