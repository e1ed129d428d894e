package observe

import (
	"context"
	"sync"
	"time"
)

// closeLimits say how long each kind of work may go on after the process has begun to leave the run.
type closeLimits struct {
	backlog time.Duration // sending any but the last important events
	backoff time.Duration // trying again after a pause of our own choice
	asked   time.Duration // trying again at the time that the server asked for
	all     time.Duration
}

func normalClose() closeLimits {
	return closeLimits{backlog: 3 * time.Second, backoff: 10 * time.Second, asked: 30 * time.Second, all: 35 * time.Second}
}

func interruptedClose() closeLimits {
	return closeLimits{backlog: 300 * time.Millisecond, backoff: 2 * time.Second, asked: 2 * time.Second, all: 10 * time.Second}
}

// deadlines bound the observers' work. There are none until the hub closes.
type deadlines struct {
	backlog, all         context.Context
	dropBacklog, dropAll context.CancelFunc

	mu                 sync.Mutex
	backoffBy, askedBy time.Time
	changed            chan struct{} // closed and replaced when those times change
	timers             []*time.Timer
}

func newDeadlines() *deadlines {
	d := &deadlines{changed: make(chan struct{})}
	d.all, d.dropAll = context.WithCancel(context.Background())
	d.backlog, d.dropBacklog = context.WithCancel(d.all)
	return d
}

// shorten applies limits that count from now. A deadline that is earlier already stays.
func (d *deadlines) shorten(limits closeLimits) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.backoffBy = earlier(d.backoffBy, time.Now().Add(limits.backoff))
	d.askedBy = earlier(d.askedBy, time.Now().Add(limits.asked))
	d.timers = append(d.timers, time.AfterFunc(limits.backlog, d.dropBacklog), time.AfterFunc(limits.all, d.dropAll))
	close(d.changed)
	d.changed = make(chan struct{})
}

// earlier returns the earlier of two deadlines. The first may be zero, which means none.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || b.Before(a) {
		return b
	}
	return a
}

// expire ends all work and releases the timers.
func (d *deadlines) expire() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.dropAll()
	for _, timer := range d.timers {
		timer.Stop()
	}
}

// sleep waits until the time of another try, which the server may have asked for.
// It returns false as soon as it is certain that the try would come too late.
func (d *deadlines) sleep(ctx context.Context, until time.Time, asked bool) bool {
	for {
		d.mu.Lock()
		limit, changed := d.backoffBy, d.changed
		if asked {
			limit = d.askedBy
		}
		d.mu.Unlock()
		if !limit.IsZero() && until.After(limit) {
			return false
		}
		select {
		case <-time.After(time.Until(until)):
			return true
		case <-ctx.Done():
			return false
		case <-changed:
		}
	}
}
