package store

import (
	"context"
	"errors"
	"os"
	"strconv"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// All of these are locks of the operating system, which die with their holder.
const (
	moveLock       = "move.lock"
	checkpointLock = "checkpoint.lock"
	commandLock    = "command.lock"
	requestsLock   = "requests.lock"
	driveLock      = ".drive.lock" // beside the journal, where followers see it change
	lockRetry      = 2 * time.Millisecond
)

// ErrHeld is returned for a lock that someone else has.
var ErrHeld = errors.New("the lock is held")

// Lock is a held lock.
type Lock struct{ file *flock.Flock }

// Release gives the lock up. An unlock can fail only on a closed file, which holds no lock.
func (l Lock) Release() { _ = l.file.Unlock() }

func acquire(ctx context.Context, path string) (Lock, error) {
	file := flock.New(path, flock.SetPermissions(fileMode), flock.SetFlag(os.O_RDONLY|os.O_CREATE|syscall.O_NONBLOCK)) // See Open.
	ok, err := file.TryLock()
	if !ok && err == nil {
		_, err = file.TryLockContext(ctx, lockRetry)
	}
	return Lock{file}, err
}

func acquireWithin(path string, timeout time.Duration) (Lock, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	lock, err := acquire(ctx, path)
	if errors.Is(err, context.DeadlineExceeded) {
		err = ErrHeld
	}
	return lock, err
}

// LockMove waits for the right to append to the journal and write the views.
func (f Folder) LockMove(ctx context.Context) (Lock, error) { return acquire(ctx, f.Private(moveLock)) }

// LockCheckpoint waits for the right to take a checkpoint. It is never taken while the move lock is held.
func (f Folder) LockCheckpoint(ctx context.Context) (Lock, error) {
	return acquire(ctx, f.Private(checkpointLock))
}

// LockCommand is taken before LockMove by a command, which thereby waits for
// a driver's short moves, but not for another command.
func (f Folder) LockCommand() (Lock, error) { return acquireWithin(f.Private(commandLock), 0) }

// LockDrive takes the right to execute the run's nodes. It waits only as long as a probe by Driven can take.
func (f Folder) LockDrive() (Lock, error) {
	lock, err := acquireWithin(f.Path(driveLock), 250*time.Millisecond)
	if err == nil {
		// The write only wakes followers, so a full disk need not stop the driver here.
		_ = os.WriteFile(f.Path(driveLock), []byte(strconv.Itoa(os.Getpid())+"\n"), fileMode)
	}
	return lock, err
}

// Driven reports whether some process holds the drive lock.
func (f Folder) Driven() bool { return isHeld(f.Path(driveLock)) }

// LockRequests is taken by a driver before it journals its first request. It waits only as long as a probe by AwaitsReplies can take.
func (f Folder) LockRequests() (Lock, error) {
	return acquireWithin(f.Private(requestsLock), 250*time.Millisecond)
}

// AwaitsReplies reports whether the driver that journaled the waiting requests is still there.
// Driven cannot tell that, because the next driver holds the drive lock for a while before it withdraws them.
func (f Folder) AwaitsReplies() bool { return isHeld(f.Private(requestsLock)) }

func isHeld(path string) bool {
	probe := flock.New(path, flock.SetFlag(os.O_RDONLY))
	free, err := probe.TryRLock()
	if free {
		Lock{probe}.Release()
	}
	return err == nil && !free
}

// EverDriven reports whether the run has ever had a driver.
func (f Folder) EverDriven() bool {
	_, err := os.Stat(f.Path(driveLock))
	return err == nil
}
