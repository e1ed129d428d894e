// Package lastlook remembers when the user last read the report of a folder of runs. The time is the user's own, so
// it is kept in their cache folder and not among the runs.
package lastlook

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Read returns the time of the last look at the runs in runsDir. It is zero if there was none, or if its file is damaged.
func Read(runsDir string) time.Time {
	path, err := pathFor(runsDir)
	if err != nil {
		return time.Time{}
	}
	text, _ := os.ReadFile(path) // No text is no time.
	at, err := time.Parse(time.RFC3339Nano, strings.TrimSpace(string(text)))
	if err != nil || at.After(time.Now()) { // A time in the future would hide every run.
		return time.Time{}
	}
	return at
}

// Write records a look at the runs in runsDir.
func Write(runsDir string, at time.Time) error {
	path, err := pathFor(runsDir)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(at.Format(time.RFC3339Nano)+"\n"), 0o600)
}

func pathFor(runsDir string) (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "loopdesk", "looked", fmt.Sprintf("%x", sha256.Sum256([]byte(runsDir)))), err
}
