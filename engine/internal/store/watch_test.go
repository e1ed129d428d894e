package store

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

func TestABusyFolderIsLeftUnwatchedAndThenWatchedAgain(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux leaves a folder unwatched")
	}
	dir := t.TempDir()
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = watcher.Close() }()
	if err := watcher.Add(dir); err != nil {
		t.Fatal(err)
	}
	change := func() {
		if err := os.WriteFile(filepath.Join(dir, "log"), []byte("x"), fileMode); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var signalledUnwatched, signalledAfterwards bool
	change()
	err = relay(ctx, watcher, dir, func() {
		switch {
		case len(watcher.WatchList()) == 0:
			signalledUnwatched = true
		case signalledUnwatched:
			signalledAfterwards = true
			cancel()
		default:
			change()
		}
	})
	if err != nil || !signalledAfterwards {
		t.Fatalf("signalled while unwatched: %t; once watched again: %t; error: %v", signalledUnwatched, signalledAfterwards, err)
	}
}
