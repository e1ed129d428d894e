package workspace

import (
	"context"
	"os"
	"time"
)

const (
	// lockAge is how long a lock must have lain untouched before it can count as stale.
	lockAge = 2 * time.Second
	// lockWindow is how soon after its note a git command of ours takes its locks.
	lockWindow = 5 * time.Second
)

// removeStaleLocks removes the locks that a killed git command of ours has left. The file note was written just before that command,
// and is removed after it. A lock has no owner's name, so it counts as ours if it is as old as the note and does not go by itself.
func removeStaleLocks(ctx context.Context, note string, locks ...string) error {
	noted, err := os.Stat(note)
	if err != nil {
		return nil //nolint:nilerr // No command was cut off.
	}
	for _, lock := range locks {
		first, err := os.Lstat(lock)
		if err != nil || first.ModTime().Before(noted.ModTime()) || first.ModTime().After(noted.ModTime().Add(lockWindow)) {
			continue
		}
		if err := pause(ctx, min(lockAge, lockAge-time.Since(first.ModTime()))); err != nil {
			return err
		}
		if now, err := os.Lstat(lock); err == nil && now.ModTime().Equal(first.ModTime()) {
			if err := os.Remove(lock); err != nil {
				return err
			}
		}
	}
	return nil
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
