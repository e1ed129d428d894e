package tree

import (
	"slices"
	"strings"
	"unicode"
)

const (
	// maskedRunes are the runes that may need hiding from the YAML parser. It takes
	// the last three for line breaks, which no editor does.
	maskedRunes = "{}?:#\u0085\u2028\u2029"
	// privateUse is where the search for substitute runes begins.
	privateUse = '\U000F0000'
	// maxPlaceholderLength keeps the scan linear in a file of nothing but braces.
	maxPlaceholderLength = 400
	maxPlaceholderDepth  = 2
)

// masked is a copy of a source in which some runes are replaced by private-use runes that the file does not
// contain. The YAML parser then reads a placeholder as plain text, and all columns stay the same.
type masked struct {
	runes       []rune
	substitutes map[rune]rune
	originals   map[rune]rune
}

func mask(s *Source) *masked {
	m := &masked{runes: slices.Clone(s.runes), substitutes: map[rune]rune{}, originals: map[rune]rune{}}
	used := map[rune]bool{}
	for _, r := range s.runes {
		if r >= privateUse {
			used[r] = true
		}
	}
	next := privateUse
	for _, r := range maskedRunes {
		for used[next] {
			next++
		}
		m.substitutes[r], m.originals[next] = next, r
		next++
	}
	for i := 0; i < len(s.runes); i++ {
		if r := s.runes[i]; r > unicode.MaxASCII || r == '?' && followsWord(s.runes[:i]) {
			m.hide(Range{i, i + 1})
		} else if n := placeholderLength(s.runes[i:min(len(s.runes), i+maxPlaceholderLength)], 0); n > 0 {
			m.hide(Range{i, i + n})
			i += n - 1
		}
	}
	return m
}

// followsWord reports whether a question mark after text is part of a word. YAML allows that inside brackets,
// but the parser would read it as the start of a key.
func followsWord(text []rune) bool {
	return len(text) > 0 && !strings.ContainsRune(" \t\r\n[{,", text[len(text)-1])
}

func (m *masked) hide(r Range) {
	for i := r.Start; i < r.End; i++ {
		if substitutes, ok := m.substitutes[m.runes[i]]; ok {
			m.runes[i] = substitutes
		}
	}
}

// unmask restores the original runes in text.
func (m *masked) unmask(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= privateUse && m.originals[r] != 0 {
			return m.originals[r]
		}
		return r
	}, text)
}

// placeholderLength returns the length of the placeholder that text starts with, or 0.
func placeholderLength(text []rune, depth int) int {
	const escape = "{{'{{'}}"
	if !startsWith(text, "{{") || depth > maxPlaceholderDepth {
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
