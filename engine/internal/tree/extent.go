package tree

import (
	"strings"

	"gopkg.in/yaml.v3"
)

// The parser says only where a node starts. This file finds the rest in the source.

func (r *reader) offset(n *yaml.Node) int {
	if n.Line < 1 || n.Line > len(r.src.lines) {
		return len(r.src.runes)
	}
	return min(r.src.lines[n.Line-1]+n.Column-1, len(r.src.runes))
}

// runeAt returns the rune at an offset, or 0 past the end.
func (r *reader) runeAt(i int) rune {
	if i >= len(r.masked.runes) {
		return 0
	}
	return r.masked.runes[i]
}

func isBlank(c rune) bool { return c == ' ' || c == '\t' || c == '\n' }

func (r *reader) lineEnd(i int) int {
	for r.runeAt(i) != 0 && r.runeAt(i) != '\n' {
		i++
	}
	return i
}

// skip returns the offset of the next rune that is not white space, part of a comment, or in also.
func (r *reader) skip(i int, also string) int {
	for {
		switch c := r.runeAt(i); {
		case c == '#':
			i = r.lineEnd(i)
		case isBlank(c) || strings.ContainsRune(also, c):
			i++
		default:
			return i
		}
	}
}

// contentStart returns where a node starts, past its anchor and tag.
func (r *reader) contentStart(n *yaml.Node) int {
	i := r.offset(n)
	unwritten := n.Kind == yaml.ScalarNode && n.Value == "" && n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) == 0
	if _, tagged := r.tagOf(n); n.Anchor == "" && !tagged || unwritten {
		return i
	}
	for r.runeAt(i) == '&' || r.runeAt(i) == '!' {
		for r.runeAt(i) != 0 && !isBlank(r.runeAt(i)) {
			i++
		}
		i = r.skip(i, "")
	}
	return i
}

// flowEnd returns the end of a bracketed list or map, given the end of its last entry.
func (r *reader) flowEnd(content Range) int {
	i := r.skip(max(content.End, content.Start+1), ",:")
	if open := r.runeAt(content.Start); open == '[' && r.runeAt(i) == ']' || open == '{' && r.runeAt(i) == '}' {
		return i + 1
	}
	return max(content.Start, content.End)
}

func (r *reader) fillScalar(v *Value, n *yaml.Node) {
	v.Text, v.TextTag = r.masked.unmask(n.Value), n.Style&yaml.TaggedStyle != 0 && n.Tag == "!!str"
	if n.Tag != "!!null" {
		v.Kind = Scalar
	}
	if quote := r.runeAt(v.Start); n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && (quote == '"' || quote == '\'') {
		v.Inner = Range{v.Start + 1, r.closingQuote(v.Start)}
		v.End = min(v.Inner.End+1, len(r.src.runes))
		return
	}
	i := v.Start
	if n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		i = r.lineEnd(i)
	}
	v.Inner.Start = i
	// Outside quotes, only blanks differ between a value and its source.
	for _, c := range n.Value {
		if isBlank(c) {
			continue
		}
		for isBlank(r.runeAt(i)) {
			i++
		}
		i++
	}
	v.End = min(i, len(r.src.runes))
	v.Inner.End = v.End
}

func (r *reader) closingQuote(start int) int {
	quote := r.runeAt(start)
	for i := start + 1; i < len(r.src.runes); i++ {
		switch c := r.runeAt(i); {
		case quote == '"' && c == '\\', quote == '\'' && c == quote && r.runeAt(i+1) == quote:
			i++
		case c == quote:
			return i
		}
	}
	return len(r.src.runes)
}
