package engine

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnEarlierCommentFollowsItsLines(t *testing.T) {
	lines := func(letters string) string { return strings.Join(strings.Split(letters, ""), "\n") + "\n" }
	// The comment is on the lines c and d of abcdef.
	for now, want := range map[string]string{
		"abcdef":   "unchanged 3-4",
		"xyabcdef": "unchanged 5-6",
		"bcdefx":   "unchanged 2-3",
		"abxcdyef": "unchanged 4-5",
		"abcxdef":  "changed 3-5",
		"abxyzef":  "changed 3-5",
		"zabxdef":  "changed 4-5",
		"axf":      "changed 2-2",
		"abdef":    "changed 3-3",
		"abef":     "gone 2-2",
		"ef":       "gone 1-1",
	} {
		e := EarlierComment{Comment: Comment{Line: 3, EndLine: 4}}
		e.follow(lines("abcdef"), lines(now))
		if got := fmt.Sprintf("%s %d-%d", e.Fate, e.NowLine, e.NowEndLine); got != want {
			t.Errorf("in %s the lines are %s, want %s", now, got, want)
		}
	}
}
