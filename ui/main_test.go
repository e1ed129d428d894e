package ui

import (
	"errors"
	"log"
	"os"
	"testing"
)

// TestMain keeps the tests' unsaved texts and themes out of the user's own folders.
func TestMain(m *testing.M) {
	if dir := os.Getenv(driveVariable); dir != "" {
		driveAndExit(dir)
	}
	home, err := os.MkdirTemp("", "home")
	if err := errors.Join(err, os.Setenv("HOME", home), os.Setenv("XDG_CACHE_HOME", home), os.Setenv("XDG_CONFIG_HOME", home)); err != nil {
		log.Fatal(err)
	}
	m.Run()
	if err := os.RemoveAll(home); err != nil {
		log.Fatal(err)
	}
}
