package editor

import "strings"

// The functions in this file read the structure of YAML from its indentation, so they also work on a broken file.

// cutKey splits a line that starts a mapping entry, perhaps as a list item, into its key and its value.
func cutKey(line string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(line[keyColumn(line):]+" ", ": ")
	quoted := strings.HasPrefix(key, `"`) || strings.HasPrefix(key, "'")
	if !ok || key == "" || !quoted && (strings.ContainsAny(key, " \t") || strings.ContainsAny(key[:1], "#[") || key[0] == '{' && !strings.HasPrefix(key, "{{")) {
		return "", "", false
	}
	value, _, _ = strings.Cut(" "+value, " #")
	return key, strings.TrimSpace(value), true
}

// keyColumn returns the offset of a line's text after its indentation and the dashes of list items.
func keyColumn(line string) int {
	rest := strings.TrimLeft(line, " ")
	for strings.HasPrefix(rest, "- ") {
		rest = strings.TrimLeft(rest[1:], " ")
	}
	return len(line) - len(rest)
}

func isItem(line string) bool { return keyColumn(line) > leadingSpaces(line) }

// isContent reports whether a line is neither blank nor a comment.
func isContent(line string) bool { return !isBlank(line) && line[len(indentation(line))] != '#' }

func closesFlow(line string) bool { return strings.IndexAny(line, "]}") == leadingSpaces(line) }

// opensBlock reports whether a line is a key whose value is in the lines below it.
func opensBlock(line string) bool {
	_, value, ok := cutKey(line)
	isAnchor := strings.HasPrefix(value, "&") && !strings.Contains(value, " ")
	return ok && (value == "" || isAnchor) || opensScalar(line)
}

// inScalar reports whether line n is part of the text of a block scalar.
func (b *Buffer) inScalar(n int) bool {
	open := b.syntax.blockBefore(n, b.Line)
	return open.indent > 0 && withinScalar(open.indent, b.Line(n))
}

// structureBefore returns the last line before line n that is not blank, a comment or in a block scalar, or else -1.
func (b *Buffer) structureBefore(n int) int {
	for n--; n >= 0 && (!isContent(b.Line(n)) || b.inScalar(n)); {
		n--
	}
	return n
}

// nextText returns the first line from n on that is not blank, or else Len.
func (b *Buffer) nextText(n int) int {
	for n < b.Len() && isBlank(b.Line(n)) {
		n++
	}
	return n
}

// nextContent is like nextText, and also skips comments.
func (b *Buffer) nextContent(n int) int {
	for n < b.Len() && !isContent(b.Line(n)) {
		n++
	}
	return n
}

// parents returns line n and the lines that it is nested in, from the inside out. It returns nothing if n is -1.
func (b *Buffer) parents(n int) (lines []int) {
	for ; n >= 0; n = b.structureBefore(n) {
		if len(lines) == 0 || leadingSpaces(b.Line(n)) < leadingSpaces(b.Line(lines[len(lines)-1])) {
			lines = append(lines, n)
		}
	}
	return lines
}

// childIndent returns the indentation that the entries below the key on line n have, or should have.
func (b *Buffer) childIndent(n int) int {
	column := keyColumn(b.Line(n))
	if next := b.nextContent(n + 1); next < b.Len() && keyColumn(b.Line(next)) > column {
		return leadingSpaces(b.Line(next))
	}
	return column + len(indentUnit)
}
