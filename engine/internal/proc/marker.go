package proc

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"strings"
)

// markerPrefix begins the variable by which descendants are known after they leave the session.
// It lists a mark for each enclosing Run, so that an outer run also owns the nodes of a nested one.
const markerPrefix = "LOOPDESK_PROC="

// tagMark is how every mark of that tag begins.
func tagMark(tag string) string {
	sum := sha256.Sum256([]byte(tag))
	return hex.EncodeToString(sum[:12]) + "-"
}

// newMark is unique, so that two children with one tag do not end each other.
func newMark(tag string) string { return tagMark(tag) + rand.Text() }

func markerEntry(mark string) string {
	if outer := os.Getenv(strings.TrimSuffix(markerPrefix, "=")); outer != "" {
		return markerPrefix + outer + ":" + mark
	}
	return markerPrefix + mark
}

// hasMark looks for a mark, or the beginning of one, among NUL-separated environment entries.
func hasMark(environ []byte, mark string) bool {
	for entry := range strings.SplitSeq(string(environ), "\x00") {
		if marks, ok := strings.CutPrefix(entry, markerPrefix); ok && strings.Contains(":"+marks, ":"+mark) {
			return true
		}
	}
	return false
}
