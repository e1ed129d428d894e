package store

import (
	"context"
	"runtime"
	"time"

	"github.com/fsnotify/fsnotify"
)

// watchPause is the time between two signals. Meanwhile a busy run's changes queue up in the kernel; waking for each would slow
// the run.
const watchPause = 20 * time.Millisecond

// On Linux each change to a watched file wakes a thread, even during a pause. So once changes have come in busyPauses
// pauses in a row, Watch stops watching for unwatchedTime, and meanwhile signals after every pause.
const (
	busyPauses    = 10
	unwatchedTime = 250 * time.Millisecond
)

// pollInterval is how often Watch signals when the system cannot watch files, as at the inotify limit.
const pollInterval = 250 * time.Millisecond

// Watch signals, until ctx ends, whenever a file or the files of a folder may
// have changed. Changes that come before the last signal is taken fold into it.
func Watch(ctx context.Context, path string) <-chan struct{} {
	changed := make(chan struct{}, 1)
	signal := func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	}
	watcher, err := fsnotify.NewWatcher()
	if err == nil {
		err = watcher.Add(path)
		if err != nil {
			_ = watcher.Close()
		}
	}
	if err != nil {
		go poll(ctx, pollInterval, signal)
		return changed
	}
	go func() {
		defer func() { _ = watcher.Close() }()
		if err := relay(ctx, watcher, path, signal); err != nil {
			poll(ctx, pollInterval, signal)
		}
	}()
	return changed
}

// relay signals the watcher's events until ctx ends. It fails if the path can no longer be watched.
func relay(ctx context.Context, watcher *fsnotify.Watcher, path string, signal func()) error {
	for busy := 0; ; busy++ {
		began := time.Now()
		if !listen(ctx, watcher, signal) {
			return nil
		}
		if time.Since(began) > watchPause {
			busy = 0
		}
		if busy < busyPauses || runtime.GOOS != "linux" {
			select {
			case <-ctx.Done():
			case <-time.After(watchPause):
			}
			continue
		}
		_ = watcher.Remove(path) // It fails if the path is gone, and then so does Add.
		unwatched, cancel := context.WithTimeout(ctx, unwatchedTime)
		poll(unwatched, watchPause, signal)
		cancel()
		if err := watcher.Add(path); err != nil {
			return err
		}
		signal() // This covers the time between the last tick and Add.
	}
}

// listen signals the next change, and those that have queued up behind it. It is false once ctx has ended.
func listen(ctx context.Context, watcher *fsnotify.Watcher, signal func()) bool {
	var enough <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return false
		case <-enough:
			return true
		case <-watcher.Events:
		case <-watcher.Errors: //nolint:errcheck // An overflow tells no more than that something changed.
		}
		signal()
		if enough == nil {
			enough = time.After(time.Millisecond)
		}
	}
}

func poll(ctx context.Context, interval time.Duration, signal func()) {
	tick := time.NewTicker(interval)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
			signal()
		}
	}
}
