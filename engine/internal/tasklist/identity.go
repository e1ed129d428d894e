package tasklist

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// identify gives each entry an id that no other has. One without an id gets a hash of its title, which
// stays the same when other tasks come and go. A repeated id gets -2, -3 and so on.
func identify(entries []entry) {
	written, titles, seen := map[string]bool{}, map[string]int{}, map[string]int{}
	for _, e := range entries {
		written[e.ID] = true
		titles[e.Title]++
	}
	for i := range entries {
		e := &entries[i]
		id := cmp.Or(e.ID, hash(e.Title)[:6])
		seen[id]++
		e.ID, e.SharesTitle = id, titles[e.Title] > 1
		for seen[id] > 1 && (e.ID == id || written[e.ID]) {
			e.ID = fmt.Sprintf("%s-%d", id, seen[id])
			if written[e.ID] {
				seen[id]++
			}
		}
	}
}

func hash(text string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(text))) }

// find returns the entry that a task was read from, or nil if it is gone. Entries that are done count too,
// so that a second tick does not go to a duplicate.
func find(entries []entry, t Task) *entry {
	for _, matches := range []func(entry) bool{
		func(e entry) bool { return e.Sum == t.Sum && e.ID == t.ID },
		func(e entry) bool { return e.Sum == t.Sum && t.Sum != "" },
		func(e entry) bool { return e.Title == t.Title && e.ID == t.ID },
		func(e entry) bool { return e.Title == t.Title && !e.SharesTitle && !t.SharesTitle },
		// An id alone is not enough, because it may have passed to another task when the list was numbered anew.
		func(e entry) bool { return e.ID == t.ID && keepsMostWords(e.Title, t.Title) },
	} {
		for i, e := range slices.Backward(entries) {
			if matches(e) {
				return &entries[i]
			}
		}
	}
	return nil
}

// keepsMostWords reports whether a title has more than half of the words of an earlier one.
func keepsMostWords(title, earlier string) bool {
	now, kept, words := strings.Fields(strings.ToLower(title)), 0, strings.Fields(strings.ToLower(earlier))
	for _, word := range words {
		if slices.Contains(now, word) {
			kept++
		}
	}
	return 2*kept > len(words)
}
