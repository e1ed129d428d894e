package edit

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/fsnotify/fsnotify"
)

func TestWatcherFollowsLinksAndIgnoresNeighbours(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	events, err := fsnotify.NewWatcher()
	if err := errors.Join(err, os.WriteFile(target, nil, 0o600), os.Symlink(target, link)); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = events.Close() }()
	w, reports := &watcher{newPaths: make(chan []string, 1)}, make(chan string, 8)
	w.set([]string{link})
	go w.run(t.Context(), events, func(path string) { reports <- path })
	<-reports // Each file is reported once when it is first watched.
	if err := errors.Join(os.WriteFile(link+".other", nil, 0o600), os.WriteFile(target+".new", nil, 0o600), os.Rename(target+".new", target)); err != nil {
		t.Fatal(err)
	}
	if got := <-reports; got != link {
		t.Errorf("reported %s, want %s", got, link)
	}
}
