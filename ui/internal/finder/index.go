package finder

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"
)

// maxResults is the most names that a search returns. Only so many of each grade are scored, since scoring all that
// match would take too long for a key.
const maxResults = 300

// Index holds names to search.
type Index struct {
	names  []string
	folded []string // the names in lower case
}

// NewIndex returns an index of names. Those in first come before the others, which are in the order of their length.
func NewIndex(first, others []string) *Index {
	ix, seen := &Index{}, make(map[string]bool, len(others))
	others = slices.Clone(others)
	slices.SortFunc(others, func(a, b string) int {
		if len(a) != len(b) {
			return cmp.Compare(len(a), len(b))
		}
		return cmp.Compare(a, b)
	})
	for _, name := range slices.Concat(first, others) {
		if !seen[name] {
			seen[name] = true
			ix.names, ix.folded = append(ix.names, name), append(ix.folded, strings.ToLower(name))
		}
	}
	return ix
}

// grade says how well a name matches, the best first.
type grade int

const (
	wholeName grade = iota
	inFileName
	inPath
	scatteredInFileName
	scattered
	noMatch
)

// Find returns the names that hold the letters of query in their order, the best first. Spaces in it are ignored.
func (ix *Index) Find(query string) []string {
	literal := strings.ToLower(query)
	letters := strings.ReplaceAll(literal, " ", "")
	if letters == "" {
		return ix.names[:min(len(ix.names), maxResults)]
	}
	var graded [noMatch][]string
	for i, name := range ix.folded {
		if g := gradeOf(name, literal, letters); g != noMatch && len(graded[g]) < maxResults {
			graded[g] = append(graded[g], ix.names[i])
		}
	}
	var found []string
	for _, names := range graded {
		scores := map[string]int{}
		for _, match := range fuzzy.FindNoSort(letters, names) {
			scores[match.Str] = match.Score
		}
		slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(scores[b], scores[a]) })
		found = append(found, names...)
		if len(found) >= maxResults {
			return found[:maxResults]
		}
	}
	return found
}

func gradeOf(name, literal, letters string) grade {
	if !hasInOrder(name, letters) {
		return noMatch
	}
	switch file := name[strings.LastIndexByte(name, '/')+1:]; {
	case name == literal:
		return wholeName
	case strings.Contains(file, literal):
		return inFileName
	case strings.Contains(name, literal):
		return inPath
	case hasInOrder(file, letters):
		return scatteredInFileName
	}
	return scattered
}

func hasInOrder(text, letters string) bool {
	for _, letter := range letters {
		at := strings.IndexRune(text, letter)
		if at < 0 {
			return false
		}
		text = text[at+1:]
	}
	return true
}
