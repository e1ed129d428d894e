package loop

import (
	"fmt"
	"strings"
)

const (
	// guessBudget bounds the comparisons spent on "did you mean", so that a
	// large file in which every name is wrong is still checked in linear time.
	guessBudget    = 200_000
	maxGuessLength = 64
	maxListed      = 12
)

// reportUnknown reports a word that is not among the known ones. If a known word is similar, the diagnostic
// suggests that word instead of suggestion, and it is returned.
func (c *compiler) reportUnknown(code string, w word, message string, known []string, suggestion string) string {
	d := c.fail(code, w.span, message, suggestion)
	guess := c.closest(w.text, known)
	if guess != "" {
		d.Suggestion = fmt.Sprintf("did you mean %q?", guess)
		if w.exact {
			d.fix("Change to "+guess, w.span, guess)
		}
	}
	return guess
}

// closest returns the known name that is most similar to text, or "" if none is similar enough.
func (c *compiler) closest(text string, known []string) string {
	c.guesses += len(known)
	if c.guesses > guessBudget || len(text) > maxGuessLength || text == "" {
		return ""
	}
	best, least := "", max(len(text), 3)/3+1
	for _, name := range known {
		if max(len(name)-len(text), len(text)-len(name)) >= least || name == text {
			continue
		}
		if d := editDistance(strings.ToLower(text), strings.ToLower(name)); d < least {
			best, least = name, d
		}
	}
	return best
}

// editDistance counts the insertions, deletions, changes and swaps that turn a into b.
func editDistance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range len(b) {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, row[j]+1, old[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

// joinWithOr lists names as "a, b or c".
func joinWithOr(names []string) string {
	switch last := len(names) - 1; {
	case last < 1:
		return strings.Join(names, "")
	case last >= maxListed:
		return strings.Join(names[:maxListed], ", ") + ", …"
	default:
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
}
