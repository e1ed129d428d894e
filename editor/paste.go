package editor

import (
	"slices"
	"strings"
)

// Paste inserts a clip at every cursor, as one undo step. If the clip has a line for each of several cursors, each gets
// its own. In YAML the lines are indented to their place; nothing but indentation is ever removed.
func (b *Buffer) Paste(clip Clip) {
	clip.Text = strings.ReplaceAll(clip.Text, "\r\n", "\n")
	clip.wholeLines = clip.wholeLines && !b.HasSelection()
	switch {
	case clip.Text == "":
	case len(b.Carets()) > 1:
		b.pasteAtEach(clip)
	default:
		b.edit(func() Point {
			from, to := b.Selection()
			at := b.replace(from, to, "")
			if clip.wholeLines {
				at.Byte = 0
			}
			s := splice{at, at, clip.Text}
			// What is put back where it was just cut needs no new indentation, even if the file is broken without it.
			if b.syntax.language == YAML && clip.cutAt != (place{b, b.version, at}) {
				s = b.placeInYAML(clip, at)
			}
			return b.replace(s.from, s.to, s.text)
		})
	}
}

func (b *Buffer) pasteAtEach(clip Clip) {
	lines := strings.Split(strings.TrimSuffix(clip.Text, "\n"), "\n")
	oneEach := len(lines) == len(b.Carets())
	b.spliceEach(false, func(i int, c Caret) splice {
		from, to := c.Bounds()
		switch start := (Point{Line: from.Line}); {
		case clip.wholeLines && oneEach:
			return splice{start, start, lines[i] + "\n"}
		case clip.wholeLines:
			return splice{start, start, clip.Text}
		case oneEach:
			return splice{from, to, lines[i]}
		case b.syntax.language == YAML && len(lines) > 1:
			return splice{from, to, b.continueLines(clip, to, len(indentation(b.Line(from.Line)[:from.Byte])))}
		}
		return splice{from, to, clip.Text}
	})
}

// placeInYAML decides where a clip goes and how it is indented, for a cursor at the given point.
func (b *Buffer) placeInYAML(clip Clip, at Point) splice {
	line, entries := b.Line(at.Line), readEntries(clip)
	head, tail := line[:at.Byte], line[at.Byte:]
	several := strings.Contains(strings.TrimSuffix(clip.Text, "\n"), "\n")
	key, value, _ := cutKey(head)
	// One line that is pasted after "key: " is that key's value, even if it looks like an entry.
	isValue := key != "" && value == "" && strings.HasSuffix(head, " ") && !several
	if header, ok := b.scalarAt(at, entries); ok {
		return b.placeInScalar(clip, at, header)
	}
	if s, ok := b.placeAmongNodes(entries, at); ok {
		return s
	}
	switch {
	case !strings.Contains(clip.Text, "\n"), b.Len() == 1 && line == "":
	case several && isBlank(tail) && slices.Contains([]string{"prompt:", "cmd:", "show:"}, strings.TrimSpace(head[keyColumn(head):])):
		return b.placeInNewScalar(clip, at.Line)
	case strings.TrimSpace(head) == "-" && strings.HasSuffix(head, " ") && !strings.HasPrefix(strings.TrimSpace(clip.Text), "- "):
		return splice{at, at, b.continueLines(clip, at, at.Byte)}
	case entries.lines != nil && (isBlank(head) || isBlank(tail) && (!isValue || entries.isList())):
		above := b.lineBelowPaste(at)
		return b.insertEntries(entries, at, above, b.indentAbove(above, entries, at))
	case isBlank(head):
	default:
		// A value may go on in lines that are indented further than its key.
		return splice{at, at, b.continueLines(clip, at, keyColumn(line)+len(indentUnit))}
	}
	return splice{at, at, clip.Text}
}

// placeInNewScalar makes a clip the value of the key on line n. Only a block scalar keeps all its lines as they are.
func (b *Buffer) placeInNewScalar(clip Clip, n int) splice {
	indent := keyColumn(b.Line(n)) + len(indentUnit)
	afterKey := Point{n, len(strings.TrimRight(b.Line(n), " \t"))}
	clip = trimBlankLines(clip)
	return splice{afterKey, b.lineEnd(n), " |\n" + spaces(indent) + b.continueLines(clip, Point{Line: n}, indent)}
}

// scalarAt returns the line that opens the block scalar that a paste at a point belongs to, if there is one.
func (b *Buffer) scalarAt(at Point, entries entries) (header int, ok bool) {
	line := b.Line(at.Line)
	if !b.inScalar(at.Line) && opensScalar(line) && at.Byte == len(line) {
		return at.Line, true
	}
	if b.syntax.blockBefore(at.Line, b.Line).indent == 0 {
		return 0, false
	}
	header = b.structureBefore(at.Line)
	next := b.nextText(at.Line)
	switch {
	case next < b.Len() && b.inScalar(next) && b.structureBefore(next) == header:
		return header, true
	case !isBlank(line[:at.Byte]):
		return 0, false
	case isBlank(line) && next == b.nextText(header+1): // The scalar is still empty.
		return header, true
	}
	// The point is just after the scalar's last line, where either more text or the next entry may follow.
	deep := max(at.Byte, entries.indent) > keyColumn(b.Line(header))
	return header, !entries.isNode && (entries.lines == nil || deep) && (isBlank(line) || entries.endsLine)
}

// placeInScalar indents a clip so that all of it stays inside the block scalar that the header line opens.
func (b *Buffer) placeInScalar(clip Clip, at Point, header int) splice {
	line, first := b.Line(at.Line), b.nextText(header+1)
	indent := keyColumn(b.Line(header)) + len(indentUnit)
	if first < b.Len() && b.inScalar(first) {
		indent = leadingSpaces(b.Line(first))
	}
	start := Point{Line: at.Line}
	switch {
	case at.Line == header:
		clip = trimBlankLines(clip)
		return splice{at, at, "\n" + spaces(indent) + b.continueLines(clip, start, indent)}
	case !isBlank(line[:at.Byte]) && !strings.Contains(clip.Text, "\n"):
		return splice{at, at, clip.Text}
	case !isBlank(line[:at.Byte]):
		return splice{at, at, b.continueLines(clip, at, indent)}
	}
	lines := strings.Split(clip.cutIndent+clip.Text, "\n")
	common := commonIndent(lines)
	// The first line of a scalar sets the indentation of the others, so it cannot be deeper than they are.
	if at.Line > first {
		indent = max(indent, min(at.Byte, leadingSpaces(line)))
		if clip.wholeLines {
			indent = max(indent, common)
		}
	} else if i := slices.IndexFunc(lines, func(l string) bool { return !isBlank(l) }); i >= 0 {
		lines[i] = spaces(common) + strings.TrimLeft(lines[i], " \t")
	}
	text := strings.Join(shift(lines, indent-common), "\n")
	if isBlank(lines[len(lines)-1]) && !isBlank(line) {
		return splice{start, start, text}
	}
	return splice{start, Point{at.Line, max(at.Byte, min(indent, leadingSpaces(line)))}, text}
}

// continueLines returns a clip for the middle of a line, whose rest starts at the given point. The lines after its
// first get the given indentation, and keep their own relative to each other.
func (b *Buffer) continueLines(clip Clip, rest Point, indent int) string {
	lines := strings.Split(clip.cutIndent+clip.Text, "\n")
	lines = shift(lines, indent-commonIndent(lines))
	lines[0] = strings.TrimLeft(lines[0], " \t")
	if leadingSpaces(clip.Text) == 1 && !isBlank(b.Line(rest.Line)[:rest.Byte]) { // This space parts two words.
		lines[0] = " " + lines[0]
	}
	if last := len(lines) - 1; last > 0 && lines[last] == "" && rest != b.lineEnd(rest.Line) {
		lines[last] = spaces(indent)
	}
	return strings.Join(lines, "\n")
}

// trimBlankLines removes the blank lines at the start and end of a clip that starts a block scalar.
func trimBlankLines(clip Clip) Clip {
	text := strings.TrimRight(clip.Text, " \t\n")
	firstWord := len(text) - len(strings.TrimLeft(text, " \t\n"))
	clip.Text = text[strings.LastIndexByte(text[:firstWord], '\n')+1:]
	return clip
}

func spaces(n int) string { return strings.Repeat(" ", n) }

func isBlank(text string) bool { return len(indentation(text)) == len(text) }

func leadingSpaces(text string) int { return len(text) - len(strings.TrimLeft(text, " ")) }

// commonIndent returns the number of spaces that all lines with text start with.
func commonIndent(lines []string) int {
	common := -1
	for _, l := range lines {
		if !isBlank(l) && (common < 0 || leadingSpaces(l) < common) {
			common = leadingSpaces(l)
		}
	}
	return max(common, 0)
}

// shift returns the lines with more or fewer leading spaces. Blank lines become empty.
func shift(lines []string, by int) []string {
	shifted := make([]string, len(lines))
	for i, l := range lines {
		if !isBlank(l) {
			shifted[i] = spaces(max(leadingSpaces(l)+by, 0)) + strings.TrimLeft(l, " ")
		}
	}
	return shifted
}
