package editor

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// entries is a clip that holds entries of a YAML mapping or items of a list.
type entries struct {
	lines    []string // nil if the clip holds other text
	first    int      // the index of the first line that is not blank or a comment
	indent   int      // of that line
	isNode   bool     // the first entry is a node of a loop
	endsLine bool     // the clip ends with a line ending
}

func (e entries) isList() bool { return isItem(e.lines[e.first]) }

// readEntries reads a clip as YAML, judging by its lines alone, since it may be any part of a file.
func readEntries(clip Clip) entries {
	e := entries{endsLine: strings.HasSuffix(clip.Text, "\n")}
	lines := strings.Split(strings.TrimSuffix(strings.TrimRight(clip.cutIndent+clip.Text, " \t"), "\n"), "\n")
	for i, l := range lines {
		rest := strings.TrimLeft(l, "\t") // YAML allows no tabs as indentation.
		lines[i] = strings.Repeat(indentUnit, len(l)-len(rest)) + rest
	}
	e.first = slices.IndexFunc(lines, isContent)
	if e.first < 0 {
		return e
	}
	if _, _, isEntry := cutKey(lines[e.first]); !isEntry && !isItem(lines[e.first]) {
		return e
	}
	if e.first == 0 && leadingSpaces(lines[0]) == 0 {
		lines[0] = spaces(lostIndent(lines)) + lines[0]
	}
	e.lines, e.indent = lines, leadingSpaces(lines[e.first])
	e.isNode = !e.isList() && isNode(lines[e.first:])
	return e
}

// lostIndent infers the indentation of the first line from the others. A selection often starts at the first word of a
// line, and leaves its indentation behind.
func lostIndent(lines []string) int {
	rest := slices.DeleteFunc(slices.Clone(lines[1:]), func(l string) bool { return !isContent(l) })
	if len(rest) == 0 {
		return 0
	}
	second, least := leadingSpaces(rest[0]), commonIndent(rest)
	_, _, secondIsEntry := cutKey(rest[0])
	isSibling := isItem(rest[0]) == isItem(lines[0]) && (secondIsEntry || isItem(rest[0]))
	switch {
	case isSibling && !opensBlock(lines[0]) && strings.Count(lines[0], "{") == strings.Count(lines[0], "}"):
		return second
	case least < second:
		return least
	}
	return max(second-len(indentUnit), 0)
}

// nodeField matches the type field, which marks a node.
var nodeField = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[{,])\s*type:\s+["']?([\w-]+)`)
})

// isNode reports whether the entry that starts the lines is a node. A property of a JSON Schema also has a type.
func isNode(lines []string) bool {
	_, value, _ := cutKey(lines[0])
	fields, fieldIndent := []string{value}, 0
	for _, l := range lines[1:] {
		if !isContent(l) {
			continue
		}
		if leadingSpaces(l) <= leadingSpaces(lines[0]) || opensScalar(lines[0]) {
			break
		}
		if fieldIndent == 0 {
			fieldIndent = leadingSpaces(l)
		}
		if leadingSpaces(l) == fieldIndent {
			fields = append(fields, l)
		}
	}
	schemaTypes := []string{"string", "number", "integer", "boolean", "object", "array", "null"}
	return slices.ContainsFunc(fields, func(field string) bool {
		match := nodeField().FindStringSubmatch(field)
		return match != nil && !slices.Contains(schemaTypes, match[1])
	})
}

// lineBelowPaste returns the line above which whole lines go, for a cursor at the given point.
func (b *Buffer) lineBelowPaste(at Point) int {
	if isBlank(b.Line(at.Line)[:at.Byte]) {
		return at.Line
	}
	return at.Line + 1
}

// placeAmongNodes puts a node at the level of the other nodes. If the cursor is inside one, it goes after that one.
func (b *Buffer) placeAmongNodes(e entries, at Point) (splice, bool) {
	if !e.isNode {
		return splice{}, false
	}
	above := b.lineBelowPaste(at)
	parents := b.parents(b.structureBefore(above))
	found := slices.IndexFunc(parents, func(n int) bool {
		key, value, _ := cutKey(b.Line(n))
		return key == "nodes" && value == ""
	})
	if found < 0 {
		return splice{}, false
	}
	indent := b.childIndent(parents[found])
	for n := above; n < b.Len(); n++ {
		line := b.Line(n)
		if !isBlank(line) && b.inScalar(n) || isContent(line) && (leadingSpaces(line) > indent || closesFlow(line)) {
			above = n + 1
		} else if isContent(line) {
			break
		}
	}
	return b.insertEntries(e, at, above, indent), true
}

// indentAbove chooses the indentation of entries that go above a line. Of the levels that YAML allows there, it takes
// the cursor's on a blank line, or else the one that the entries had, or else that of the cursor's line.
func (b *Buffer) indentAbove(above int, e entries, at Point) int {
	previous, least := b.structureBefore(above), 0
	next := b.nextContent(above)
	// If the entries end with a key that has no value yet, the deeper lines below are its value.
	if next < b.Len() && !opensBlock(e.lines[len(e.lines)-1]) {
		least = leadingSpaces(b.Line(next))
	}
	var allowed []int // from the deepest
	if previous >= 0 && opensBlock(b.Line(previous)) && !opensScalar(b.Line(previous)) {
		allowed = append(allowed, b.childIndent(previous))
		if previous == at.Line {
			return allowed[0]
		}
	}
	for _, n := range b.parents(previous) {
		line := b.Line(n)
		if isItem(line) && e.isList() {
			allowed = append(allowed, leadingSpaces(line))
		} else if _, _, isEntry := cutKey(line); isEntry && !e.isList() {
			allowed = append(allowed, keyColumn(line))
		}
	}
	allowed = slices.DeleteFunc(allowed, func(level int) bool { return level < least })
	line := b.Line(at.Line)
	switch {
	case len(allowed) == 0:
		return least
	case isBlank(line) && at.Byte > 0 && slices.Contains(allowed, at.Byte):
		return at.Byte
	case (e.indent > 0 || at.Byte == 0) && slices.Contains(allowed, e.indent):
		return e.indent
	case !isBlank(line) && slices.Contains(allowed, leadingSpaces(line)):
		return leadingSpaces(line)
	}
	return allowed[0]
}

// insertEntries returns the splice that puts entries above a line, or in its place if it is the cursor's and is blank.
func (b *Buffer) insertEntries(e entries, at Point, above, indent int) splice {
	text := strings.Join(shift(e.lines, indent-e.indent), "\n")
	start := Point{Line: above}
	switch {
	case above != at.Line:
		return splice{b.lineEnd(above - 1), b.lineEnd(above - 1), "\n" + text}
	case !isBlank(b.Line(above)):
		return splice{start, start, text + "\n"}
	case e.endsLine:
		text += "\n"
	}
	return splice{start, b.lineEnd(above), text}
}
