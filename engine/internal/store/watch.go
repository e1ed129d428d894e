package store

import (
	"context"
	"time"

	"github.com/fsnotify/fsnotify"
)

// watchPause is the time between two signals. Meanwhile a busy run's changes queue up in the kernel; waking for each would slow
// the run.
const watchPause = 20 * time.Millisecond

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
		go poll(ctx, signal)
		return changed
	}
	go func() {
		defer func() { _ = watcher.Close() }()
		for listen(ctx, watcher, signal) {
			select {
			case <-ctx.Done():
			case <-time.After(watchPause):
			}
		}
	}()
	return changed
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

func poll(ctx context.Context, signal func()) {
	tick := time.NewTicker(pollInterval)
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
