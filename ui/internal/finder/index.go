package finder

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"
)

// maxResults is the most names that a search returns. Only those are scored, since scoring all that match
// would take too long for a key.
const maxResults = 300

// Index holds names to search.
type Index struct {
	names  []string
	folded []string // the names in lower case
	files  []string // likewise, without their folders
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
			ix.names, ix.folded, ix.files = append(ix.names, name), append(ix.folded, folded), append(ix.files, path.Base(folded))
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
	taken := map[int]bool{}
	// These are the ways in which a name can match, from the best to the worst.
	for _, matches := range []func(i int) bool{
		func(i int) bool { return ix.folded[i] == literal },
		func(i int) bool { return strings.Contains(ix.files[i], literal) },
		func(i int) bool { return strings.Contains(ix.folded[i], literal) },
		func(i int) bool { return hasInOrder(ix.files[i], letters) },
		func(i int) bool { return hasInOrder(ix.folded[i], letters) },
	} {
		first := len(found)
		for i := 0; i < len(ix.names) && len(found) < maxResults; i++ {
			if matches(i) && !taken[i] {
				found, taken[i] = append(found, ix.names[i]), true
			}
		}
		sortByScore(found[first:], letters)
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
