package tree

import (
	"strconv"
	"strings"
	"unicode"
)

// Places returns where each rune of a scalar's text is written, through quotes, escapes, indentation and folded lines.
// White space gets an empty range. The list ends early where the text differs from the source, as after a template's param.
func (s *Source) Places(v *Value) []Range {
	var quote rune
	if v.Inner.Start > v.Start {
		quote = s.runes[v.Inner.Start-1]
	}
	var places []Range
	at := v.Inner.Start
	for _, r := range v.Text {
		if unicode.IsSpace(r) {
			places = append(places, Range{at, at})
			continue
		}
		length, blank := 0, true
		for blank && at+length < v.Inner.End {
			at += length
			length, blank = writtenRune(s.runes[at:v.Inner.End], quote)
		}
		if blank || length == 1 && s.runes[at] != r {
			break
		}
		places = append(places, Range{at, at + length})
		at += length
	}
	return places
}

// writtenRune returns the length of the rune or escape with which the source begins, and whether it stands for white space or nothing.
func writtenRune(source []rune, quote rune) (length int, blank bool) {
	switch {
	case quote == '\'' && source[0] == '\'':
		return min(2, len(source)), false
	case quote != '"' || source[0] != '\\' || len(source) == 1:
		return 1, unicode.IsSpace(source[0])
	}
	digits := map[rune]int{'x': 2, 'u': 4, 'U': 8}[source[1]]
	length = min(2+digits, len(source))
	if code, err := strconv.ParseInt(string(source[2:length]), 16, 32); err == nil {
		return length, unicode.IsSpace(rune(code))
	}
	return length, strings.ContainsRune("ntrvfNLP_ \t\n", source[1])
}
