package finder

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"
)

// maxResults is the most names that a search returns. Only those are scored, since scoring all that match
// would take too long for a key.
const maxResults = 300

// Index holds names to search.
type Index struct {
	names       []string
	folded      []string // the names in lower case
	fileLengths []int    // of those, without their folders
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
			folded := strings.ToLower(name)
			ix.names, ix.folded, ix.fileLengths = append(ix.names, name), append(ix.folded, folded), append(ix.fileLengths, len(folded)-strings.LastIndexByte(folded, '/')-1)
		}
	}
	return ix
}

// Find returns the names that hold the letters of query in their order, the best first. Spaces in it are ignored.
func (ix *Index) Find(query string) (found []string) {
	literal := strings.ToLower(query)
	letters := strings.ReplaceAll(literal, " ", "")
	if letters == "" {
		return ix.names[:min(len(ix.names), maxResults)]
	}
	// These are the ways in which a name can match, from the best to the worst.
	var whole, inFile, inPath, scatteredInFile, scattered []string
	add := func(list *[]string, i int) {
		if len(*list) < maxResults {
			*list = append(*list, ix.names[i])
		}
	}
	for i, name := range ix.folded {
		file := name[len(name)-ix.fileLengths[i]:]
		switch {
		case name == literal:
			add(&whole, i)
		case len(inFile) == maxResults || !hasInOrder(name, letters):
		case strings.Contains(file, literal):
			add(&inFile, i)
		case len(inPath) == maxResults:
		case strings.Contains(name, literal):
			add(&inPath, i)
		case len(scatteredInFile) < maxResults && hasInOrder(file, letters):
			add(&scatteredInFile, i)
		default:
			add(&scattered, i)
		}
	}
	for _, names := range [][]string{whole, inFile, inPath, scatteredInFile, scattered} {
		names = names[:min(len(names), maxResults-len(found))]
		sortByScore(names, letters)
		found = append(found, names...)
	}
	return found
}

func sortByScore(names []string, letters string) {
	scores := map[string]int{}
	for _, match := range fuzzy.FindNoSort(letters, names) {
		scores[match.Str] = match.Score
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(scores[b], scores[a]) })
}

// hasInOrder compares bytes, which is several times faster than runes. The odd name that matches only by the parts of
// other letters comes last.
func hasInOrder(text, letters string) bool {
	next := 0
	for i := 0; i < len(text) && next < len(letters); i++ {
		if text[i] == letters[next] {
			next++
		}
	}
	return next == len(letters)
}
