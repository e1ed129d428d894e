package tree

import (
	"slices"
	"strings"
	"unicode"
)

const (
	// hidden are the runes that may need hiding from the YAML parser. It takes
	// the last three for line breaks, which no editor does.
	hidden = "{}?:#\u0085\u2028\u2029"
	// privateUse is where the search for stand-in runes begins.
	privateUse = '\U000F0000'
	// longestPlaceholder keeps the scan linear in a file of nothing but braces.
	longestPlaceholder = 400
	deepestPlaceholder = 2
)

// masked is a source in which some runes are swapped for ones that the file
// lacks. YAML then takes a placeholder for plain text, and columns stay.
type masked struct {
	runes   []rune
	standIn map[rune]rune
	back    map[rune]rune
}

func mask(s *Source) *masked {
	m := &masked{runes: slices.Clone(s.runes), standIn: map[rune]rune{}, back: map[rune]rune{}}
	used := map[rune]bool{}
	for _, r := range s.runes {
		if r >= privateUse {
			used[r] = true
		}
	}
	next := privateUse
	for _, r := range hidden {
		for used[next] {
			next++
		}
		m.standIn[r], m.back[next] = next, r
		next++
	}
	for i := 0; i < len(s.runes); i++ {
		if r := s.runes[i]; r > unicode.MaxASCII || r == '?' && endsWord(s.runes[:i]) {
			m.hide(Range{i, i + 1})
		} else if n := placeholderLength(s.runes[i:min(len(s.runes), i+longestPlaceholder)], 0); n > 0 {
			m.hide(Range{i, i + n})
			i += n - 1
		}
	}
	return m
}

// endsWord reports whether a question mark after text is part of a word. YAML
// allows that inside brackets, where the parser would take it to begin a key.
func endsWord(text []rune) bool {
	return len(text) > 0 && !strings.ContainsRune(" \t\r\n[{,", text[len(text)-1])
}

func (m *masked) hide(r Range) {
	for i := r.Start; i < r.End; i++ {
		if standIn, ok := m.standIn[m.runes[i]]; ok {
			m.runes[i] = standIn
		}
	}
}

func (m *masked) reveal(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= privateUse && m.back[r] != 0 {
			return m.back[r]
		}
		return r
	}, text)
}

// placeholderLength returns the length of the placeholder that text starts with, or 0.
func placeholderLength(text []rune, depth int) int {
	const escape = "{{'{{'}}"
	if !startsWith(text, "{{") || depth > deepestPlaceholder {
		return 0
	}
	if startsWith(text, escape) {
		return len(escape)
	}
	closer := "}}"
	if startsWith(text, "{{{") {
		closer = "}}}"
	}
	for i := len(closer); i < len(text); i++ {
		r := text[i]
		if startsWith(text[i:], closer) {
			return i + len(closer)
		}
		if n := placeholderLength(text[i:], depth+1); n > 0 {
			i += n - 1
		} else if !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.? ", r) {
			return 0
		}
	}
	return 0
}

func startsWith(text []rune, ascii string) bool {
	for i, r := range ascii {
		if i >= len(text) || text[i] != r {
			return false
		}
	}
	return true
}
