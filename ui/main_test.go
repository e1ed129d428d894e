package ui

import (
	"errors"
	"log"
	"os"
	"testing"

	"go.uber.org/goleak"
)

// TestMain keeps the tests' unsaved texts and themes out of the user's own folders, and wants no goroutine left.
func TestMain(m *testing.M) {
	if dir := os.Getenv(driveVariable); dir != "" {
		driveAndExit(dir)
	}
	home, err := os.MkdirTemp("", "home")
	if err := errors.Join(err, os.Setenv("HOME", home), os.Setenv("XDG_CACHE_HOME", home), os.Setenv("XDG_CONFIG_HOME", home), os.Setenv("LOOPDESK_WORKTREES", home)); err != nil {
		log.Fatal(err)
	}
	// The regex package keeps one clock for all timeouts, which stops by itself.
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("github.com/dlclark/regexp2/v2.runClock"), goleak.Cleanup(func(code int) {
		if err := os.RemoveAll(home); err != nil {
			log.Fatal(err)
		}
		os.Exit(code)
	}))
}
