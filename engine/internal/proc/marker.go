package proc

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"strings"
)

// markerPrefix starts the environment entry that identifies descendants after they leave the session.
// The entry lists one mark for each enclosing Run, so an outer run also finds the processes of a nested one.
const markerPrefix = "LOOPDESK_PROC="

// markPrefixForTag returns the prefix shared by every mark with that tag.
func markPrefixForTag(tag string) string {
	sum := sha256.Sum256([]byte(tag))
	return hex.EncodeToString(sum[:12]) + "-"
}

// newMark returns a unique mark, so that stopping one child does not stop another with the same tag.
func newMark(tag string) string { return markPrefixForTag(tag) + rand.Text() }

func markerEntry(mark string) string {
	if outer := os.Getenv(strings.TrimSuffix(markerPrefix, "=")); outer != "" {
		return markerPrefix + outer + ":" + mark
	}
	return markerPrefix + mark
}

// hasMark looks for a mark, or the beginning of one, among NUL-separated environment entries.
func hasMark(readEnviron []byte, mark string) bool {
	for entry := range strings.SplitSeq(string(readEnviron), "\x00") {
		if marks, ok := strings.CutPrefix(entry, markerPrefix); ok && strings.Contains(":"+marks, ":"+mark) {
			return true
		}
	}
	return false
}
