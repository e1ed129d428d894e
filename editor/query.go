package editor

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Query is a search within lines. The zero Query matches nothing.
type Query struct {
	pattern    *pattern       // for a literal text
	expression *regexp.Regexp // for a regular expression
}

// pattern is a text to search for. A regular expression would take a second for each search of a long line.
type pattern struct {
	runes      [][]rune  // for each rune of the text, those that match it
	canBeFirst [256]bool // the bytes that a match can start with
}

// NewQuery returns a query for text. It ignores case unless matchCase is true.
func NewQuery(text string, matchCase bool) Query {
	if text == "" {
		return Query{}
	}
	p := &pattern{}
	for _, r := range strings.ToValidUTF8(text, "\ufffd") {
		equal := []rune{r}
		for other := unicode.SimpleFold(r); !matchCase && other != r; other = unicode.SimpleFold(other) {
			equal = append(equal, other)
		}
		p.runes = append(p.runes, equal)
	}
	for _, r := range p.runes[0] {
		p.canBeFirst[string(r)[0]] = true
	}
	if p.runes[0][0] == utf8.RuneError { // It also matches any invalid byte.
		for c := utf8.RuneSelf; c < len(p.canBeFirst); c++ {
			p.canBeFirst[c] = true
		}
	}
	return Query{pattern: p}
}

// Matches returns the start and end byte offsets of each match in text.
func (q Query) Matches(text string) (matches [][]int) {
	for start, end := range q.all(text) {
		matches = append(matches, []int{start, end})
	}
	return matches
}

// all yields the start and end of each match in text. Matches do not overlap.
func (q Query) all(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		if q.expression != nil {
			for _, match := range q.expression.FindAllStringIndex(text, -1) {
				if !yield(match[0], match[1]) {
					return
				}
			}
		}
		for at := 0; q.pattern != nil && at < len(text); {
			if !q.pattern.canBeFirst[text[at]] {
				at++
				continue
			}
			size := q.pattern.matchLength(text[at:])
			if size == 0 {
				_, size = utf8.DecodeRuneInString(text[at:])
			} else if !yield(at, at+size) {
				return
			}
			at += size
		}
	}
}

// matchLength returns the length of the match at the start of text, or 0 if there is none.
func (p *pattern) matchLength(text string) (length int) {
	for _, equal := range p.runes {
		r, size := utf8.DecodeRuneInString(text[length:])
		if size == 0 || !slices.Contains(equal, r) {
			return 0
		}
		length += size
	}
	return length
}
