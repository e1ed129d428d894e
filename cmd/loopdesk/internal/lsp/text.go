package lsp

import (
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"github.com/loopdesk/loopdesk/engine/loop"
)

const byteOrderMark = "\uFEFF"

// lines converts between the editor's positions, which count UTF-16 code units, and ours, which count runes.
type lines struct {
	all    []string
	ending string
	marked bool // the editor's text begins with a byte order mark, which it counts and we do not
}

func splitLines(text string) *lines {
	l := &lines{ending: "\n"}
	text, l.marked = strings.CutPrefix(text, byteOrderMark)
	if first, _, found := strings.Cut(text, "\n"); found && strings.HasSuffix(first, "\r") {
		l.ending = "\r\n"
	}
	l.all = strings.Split(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), "\n")
	return l
}

// firstColumn returns the editor's column of a line's first rune.
func (l *lines) firstColumn(line int) int {
	if l.marked && line == 0 {
		return 1
	}
	return 0
}

// pos converts a position of the editor's. One past the end of a line or of the text means that end.
func (l *lines) pos(p position) loop.Pos {
	line := min(max(p.Line, 0), len(l.all)-1)
	pos, units := loop.Pos{Line: line + 1, Col: 1}, l.firstColumn(line)
	for _, r := range l.all[line] {
		units += utf16.RuneLen(r)
		if units > p.Character && p.Line <= line {
			break
		}
		pos.Col++
	}
	return pos
}

// position is the reverse of pos.
func (l *lines) position(pos loop.Pos) position {
	line := min(max(pos.Line, 1), len(l.all)) - 1
	p, col := position{line, l.firstColumn(line)}, 1
	for _, r := range l.all[line] {
		if col >= pos.Col && pos.Line <= len(l.all) {
			break
		}
		p.Character += utf16.RuneLen(r)
		col++
	}
	return p
}

func (l *lines) textRange(span loop.Span) textRange {
	return textRange{l.position(span.Start), l.position(span.End)}
}

// edit converts an edit, and gives its new lines the ending that the file uses.
func (l *lines) edit(e loop.Edit) textEdit {
	return textEdit{l.textRange(e.Span), strings.ReplaceAll(e.Text, "\n", l.ending)}
}

// pathOf returns the path of a file: URI, or "" for any other URI, such as that of a text that was never saved.
func pathOf(uri string) string {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" || !filepath.IsAbs(u.Path) {
		return ""
	}
	return filepath.Clean(u.Path)
}

func uriOf(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }
