package loop

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// numberMark stands for {attempt} or {n} in the pattern of a fileClaim.
const numberMark = '\x00'

// numberPattern finds the numbers in the pattern of a fileClaim.
var numberPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[0-9\x00]+`)
})

// fileClaim is the set of file names that one artifact, or the questions, can use.
type fileClaim struct {
	pattern string // in lower case, since some file systems ignore case
	owner   string
	span    Span
}

// fileClaims is an index of claims by the numbers in their names, so that a new claim is compared with few others.
type fileClaims map[claimKey][]fileClaim

// claimKey selects the claims whose names are the same apart from their numbers, since only those can collide.
type claimKey struct {
	letters string // the name with a slash for each number
	place   int    // which number is meant, from 1; zero selects all the claims
	digits  string // that number; empty if it holds a numberMark
}

// add records a claim, unless an earlier one can produce the same name. It then returns that one.
func (claims fileClaims) add(mine fileClaim) (other fileClaim, taken bool) {
	letters := numberPattern().ReplaceAllString(mine.pattern, "/")
	keys := []claimKey{{letters: letters}}
	rivals := claims[keys[0]]
	for i, digits := range numberPattern().FindAllString(mine.pattern, -1) {
		varying, fixed := claimKey{letters, i + 1, ""}, claimKey{letters, i + 1, digits}
		if strings.ContainsRune(digits, numberMark) {
			keys = append(keys, varying)
			continue
		}
		keys = append(keys, fixed)
		if len(claims[fixed])+len(claims[varying]) < len(rivals) {
			rivals = slices.Concat(claims[fixed], claims[varying])
		}
	}
	if i := slices.IndexFunc(rivals, func(c fileClaim) bool { return patternsOverlap(mine.pattern, c.pattern) }); i >= 0 {
		return rivals[i], true
	}
	for _, key := range keys {
		claims[key] = append(claims[key], mine)
	}
	return fileClaim{}, false
}

// patternsOverlap reports whether some file name matches both patterns. A numberMark matches one or more digits.
func patternsOverlap(a, b string) bool {
	if !strings.ContainsRune(a, numberMark) && !strings.ContainsRune(b, numberMark) {
		return a == b
	}
	tried := map[[2]int]bool{}
	var fits func(i, j int) bool
	fits = func(i, j int) bool {
		if i == len(a) || j == len(b) {
			return i == len(a) && j == len(b)
		}
		x, y := rune(a[i]), rune(b[j])
		same := x == y || x == numberMark && isDigit(y) || y == numberMark && isDigit(x)
		if !same || tried[[2]int{i, j}] {
			return false
		}
		tried[[2]int{i, j}] = true
		return fits(i+1, j+1) || x == numberMark && fits(i, j+1) || y == numberMark && fits(i+1, j)
	}
	return fits(0, 0)
}
