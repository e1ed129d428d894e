// Package yamlsize estimates the size of YAML before it is parsed. The parser builds its
// whole tree first, which can take a hundred times as much memory as the text.
package yamlsize

import "errors"

// MaxValues is the most values that a YAML text may have.
const MaxValues = 1_000_000

// Check refuses a text with more than MaxValues of the marks that can begin a
// value. Marks inside quotes count too, since only a parser could tell them apart.
func Check(text string) error {
	marks := 0
	for i := range len(text) {
		switch text[i] {
		case ',', '[', '{':
			marks++
		case ':', '-', '?':
			if i+1 < len(text) && text[i+1] <= ' ' {
				marks++
			}
		}
	}
	if marks > MaxValues {
		return errors.New("judging by its commas, brackets, colons and dashes, the file has more than the limit of a million values")
	}
	return nil
}
