package editor

import (
	"path/filepath"
	"slices"
	"strings"
)

const indentUnit = "  "

func indentation(text string) string { return text[:len(text)-len(strings.TrimLeft(text, " \t"))] }

// rewriteSelectedLines replaces each selected line with the result of transform, which may change only the start of
// the line. The same text stays selected.
func (b *Buffer) rewriteSelectedLines(transform func(string) string) {
	set, grown := b.cursors(), map[int]int{}
	follow := func(p Point) Point {
		if p.Byte > 0 {
			p.Byte += grown[p.Line]
		}
		return p
	}
	b.step(false, func() {
		for _, r := range b.selectedLines(0) {
			for n := r.first; n <= r.last; n++ {
				old := b.Line(n)
				b.replace(Point{n, 0}, Point{n, len(old)}, transform(old))
				grown[n] = len(b.Line(n)) - len(old)
			}
		}
		b.mapCursors(set, func(_ int, c Caret) Caret { return Caret{follow(c.Anchor), follow(c.Cursor)} })
	})
}

// Indent indents the selected lines by one level.
func (b *Buffer) Indent() {
	b.rewriteSelectedLines(func(text string) string {
		if text == "" {
			return text
		}
		return indentUnit + text
	})
}

// Outdent removes one level of indentation from the selected lines.
func (b *Buffer) Outdent() {
	b.rewriteSelectedLines(func(text string) string {
		if rest, ok := strings.CutPrefix(text, "\t"); ok {
			return rest
		}
		return strings.TrimPrefix(strings.TrimPrefix(text, " "), " ")
	})
}

// CommentMark returns the characters that start a comment in this buffer's file. It returns "" for JSON and Markdown,
// which have no comments.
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
	allCommented, column := true, maxFileSize
	for _, r := range b.selectedLines(0) {
		for _, l := range b.lines[r.first : r.last+1] {
			if n := len(indentation(l.text)); n < len(l.text) {
				allCommented, column = allCommented && strings.HasPrefix(l.text[n:], mark), min(column, n)
			}
		}
	}
	b.rewriteSelectedLines(func(text string) string {
		switch n := len(indentation(text)); {
		case n == len(text):
			return text
		case allCommented:
			return text[:n] + strings.TrimPrefix(text[n+len(mark):], " ")
		default:
			return text[:column] + mark + " " + text[column:]
		}
	})
}
