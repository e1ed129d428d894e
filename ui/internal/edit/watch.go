package edit

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/loopdesk/loopdesk/ui/internal/screen"
)

const (
	// debounceDelay is how long a change waits before it is reported, so that a program that truncates a file has time
	// to write it.
	debounceDelay = 50 * time.Millisecond
	// pollInterval is how often the files are checked for changes that cause no event. A watch ends when its folder is
	// deleted, and it does not notice when a folder or link further up is renamed or replaced.
	pollInterval = 400 * time.Millisecond
)

// watcher reports changes to some files. It watches their folders, since a save often replaces the file.
type watcher struct {
	paths    []string
	newPaths chan []string
}

// startWatcher returns a watcher that calls changed on the drawing goroutine. Changes to other files in the same
// folders do not cause a redraw.
func startWatcher(pump *screen.Pump, changed func(path string)) *watcher {
	w := &watcher{newPaths: make(chan []string, 1)}
	w.start(pump, func(path string) { pump.Post(func() { changed(path) }) })
	return w
}

// start watches in the background until the IDE quits, and calls report on that goroutine.
func (w *watcher) start(pump *screen.Pump, report func(path string)) {
	pump.Go(func(ctx context.Context) {
		events, err := fsnotify.NewWatcher()
		if err != nil {
			return // Without a watch, a change is still detected when the file is saved.
		}
		defer func() { _ = events.Close() }()
		w.run(ctx, events, report)
	})
}

// set replaces the list of files to watch. It never blocks.
func (w *watcher) set(paths []string) {
	slices.Sort(paths)
	if slices.Equal(paths, w.paths) {
		return
	}
	select {
	case <-w.newPaths:
	default:
	}
	w.paths = paths
	w.newPaths <- paths
}

func (w *watcher) run(ctx context.Context, events *fsnotify.Watcher, report func(path string)) {
	var (
		paths []string
		names map[string][]string
		due   <-chan time.Time
	)
	touched, reported := map[string]bool{}, map[string]fs.FileInfo{}
	touch := func(path string) {
		touched[path] = true
		if due == nil {
			due = time.After(debounceDelay)
		}
	}
	for poll := time.Tick(pollInterval); ; {
		select {
		case <-ctx.Done():
			return
		case next := <-w.newPaths:
			for _, path := range next {
				if _, known := slices.BinarySearch(paths, path); !known { // The file may have changed since it was read.
					touch(path)
				}
			}
			paths, names = next, watchFolders(events, next)
		case event := <-events.Events:
			for _, path := range names[event.Name] {
				touch(path)
			}
		case err := <-events.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				for _, path := range paths {
					touch(path)
				}
			}
		case <-poll:
			for _, path := range paths {
				if !sameVersion(reported[path], statOrNil(path)) {
					touch(path)
				}
			}
		case <-due:
			names = watchFolders(events, paths) // A folder may have come back, or a link may have a new target.
			for path := range touched {
				reported[path] = statOrNil(path)
				report(path)
			}
			touched, due = map[string]bool{}, nil
		}
	}
}

// statOrNil describes the file at path, or returns nil if it cannot be reached.
func statOrNil(path string) fs.FileInfo {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	return info
}

// sameVersion reports whether two results of statOrNil describe the same file, unchanged.
func sameVersion(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// watchFolders watches exactly the folders that contain paths and their link targets. It returns a map from the file
// names that appear in events to the paths that they affect.
func watchFolders(events *fsnotify.Watcher, paths []string) map[string][]string {
	names, folders := map[string][]string{}, map[string]bool{}
	for _, path := range paths {
		folder, _ := filepath.EvalSymlinks(filepath.Dir(path))
		target, _ := filepath.EvalSymlinks(path)
		for _, name := range []string{filepath.Join(folder, filepath.Base(path)), target} {
			if filepath.IsAbs(name) { // Otherwise the file or its folder no longer exists.
				names[name], folders[filepath.Dir(name)] = append(names[name], path), true
			}
		}
	}
	for _, folder := range events.WatchList() {
		if !folders[folder] {
			_ = events.Remove(folder) // This fails only for a deleted folder, which is no longer watched.
		}
	}
	for folder := range folders {
		_ = events.Add(folder) // Without a watch, the poll still finds a change.
	}
	return names
}
