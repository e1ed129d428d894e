package loop

import (
	"fmt"
	"strings"
)

const (
	// guessBudget bounds the comparisons spent on "did you mean", so that a
	// large file in which every name is wrong is still checked in linear time.
	guessBudget  = 200_000
	longestGuess = 64
	mostListed   = 12
)

// unknown reports a word that is none of the known ones. If one of them is
// close, that is the suggestion in place of cure, and is returned.
func (c *compiler) unknown(code string, w word, message string, known []string, cure string) string {
	d := c.fail(code, w.span, message, cure)
	guess := c.closest(w.text, known)
	if guess != "" {
		d.Suggestion = fmt.Sprintf("did you mean %q?", guess)
		if w.exact {
			d.fix("Change to "+guess, w.span, guess)
		}
	}
	return guess
}

func (c *compiler) closest(text string, known []string) string {
	c.guesses += len(known)
	if c.guesses > guessBudget || len(text) > longestGuess || text == "" {
		return ""
	}
	best, least := "", max(len(text), 3)/3+1
	for _, name := range known {
		if max(len(name)-len(text), len(text)-len(name)) >= least || name == text {
			continue
		}
		if d := distance(strings.ToLower(text), strings.ToLower(name)); d < least {
			best, least = name, d
		}
	}
	return best
}

// distance counts the insertions, deletions, changes and swaps that turn a into b.
func distance(a, b string) int {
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

// either lists names as "a, b or c".
func either(names []string) string {
	switch last := len(names) - 1; {
	case last < 1:
		return strings.Join(names, "")
	case last >= mostListed:
		return strings.Join(names[:mostListed], ", ") + ", …"
	default:
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
}
