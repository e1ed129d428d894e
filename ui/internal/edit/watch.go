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

// settling lets a program that empties a file and then fills it finish.
const settling = 50 * time.Millisecond

// watcher reports changes to some files. It watches their folders, since a save often replaces the file.
type watcher struct {
	paths  []string
	wanted chan []string
}

// watch has changed called on the drawing goroutine. Other files of a folder cost no frame.
func watch(pump *screen.Pump, changed func(path string)) *watcher {
	w := &watcher{wanted: make(chan []string, 1)}
	pump.Go(func(ctx context.Context) {
		events, err := fsnotify.NewWatcher()
		if err != nil {
			return // A save still notices a change.
		}
		defer func() { _ = events.Close() }()
		w.run(ctx, events, func(path string) { pump.Post(func() { changed(path) }) })
	})
	return w
}

// set names the files to watch. It never blocks.
func (w *watcher) set(paths []string) {
	slices.Sort(paths)
	if slices.Equal(paths, w.paths) {
		return
	}
	select {
	case <-w.wanted:
	default:
	}
	w.paths = paths
	w.wanted <- paths
}

func (w *watcher) run(ctx context.Context, events *fsnotify.Watcher, report func(path string)) {
	var names map[string][]string
	var due <-chan time.Time
	touched := map[string]bool{}
	touch := func(name string) {
		for _, path := range names[name] {
			touched[path] = true
			if due == nil {
				due = time.After(settling)
			}
		}
	}
	for {
		select {
		case <-ctx.Done():
			return
		case paths := <-w.wanted:
			before := names
			names = aim(events, paths)
			for name := range names {
				if before[name] == nil { // It may have changed between its reading and now.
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

// aim watches just the folders of paths and of what they link to, and gives the paths by the names that events have.
func aim(events *fsnotify.Watcher, paths []string) map[string][]string {
	names, folders := map[string][]string{}, map[string]bool{}
	for _, path := range paths {
		folder, _ := filepath.EvalSymlinks(filepath.Dir(path))
		target, _ := filepath.EvalSymlinks(path)
		for _, name := range []string{filepath.Join(folder, filepath.Base(path)), target} {
			if filepath.IsAbs(name) { // Or else it is gone.
				names[name], folders[filepath.Dir(name)] = append(names[name], path), true
			}
		}
	}
	for _, folder := range events.WatchList() {
		if !folders[folder] {
			_ = events.Remove(folder) // It fails for a folder that is gone, and so unwatched.
		}
	}
	for folder := range folders {
		_ = events.Add(folder) // A save still notices a change.
	}
	return names
}
