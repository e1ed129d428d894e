package edit

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/loopdesk/loopdesk/ui/internal/screen"
)

// debounceDelay is how long a change waits before it is reported, so that a program that truncates a file has time to
// write it.
const debounceDelay = 50 * time.Millisecond

// watcher reports changes to some files. It watches their folders, since a save often replaces the file.
type watcher struct {
	paths    []string
	newPaths chan []string
}

// startWatcher returns a watcher that calls changed on the drawing goroutine. Changes to other files in the same
// folders do not cause a redraw.
func startWatcher(pump *screen.Pump, changed func(path string)) *watcher {
	w := &watcher{newPaths: make(chan []string, 1)}
	pump.Go(func(ctx context.Context) {
		events, err := fsnotify.NewWatcher()
		if err != nil {
			return // Without a watch, a change is still detected when the file is saved.
		}
		defer func() { _ = events.Close() }()
		w.run(ctx, events, func(path string) { pump.Post(func() { changed(path) }) })
	})
	return w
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
	var names map[string][]string
	var due <-chan time.Time
	touched := map[string]bool{}
	touch := func(name string) {
		for _, path := range names[name] {
			touched[path] = true
			if due == nil {
				due = time.After(debounceDelay)
			}
		}
	}
	for {
		select {
		case <-ctx.Done():
			return
		case paths := <-w.newPaths:
			before := names
			names = watchFolders(events, paths)
			for name := range names {
				if before[name] == nil { // The file may have changed since it was read.
					touch(name)
				}
			}
		case event := <-events.Events:
			touch(event.Name)
		case err := <-events.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				for name := range names {
					touch(name)
				}
			}
		case <-due:
			for path := range touched {
				report(path)
			}
			touched, due = map[string]bool{}, nil
		}
	}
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
		_ = events.Add(folder) // Without a watch, a change is still detected when the file is saved.
	}
	return names
}
