package proc

import (
	"sync"
	"time"
)

// suspendedAfter is how late a timer must fire for this process to count as having been suspended.
const suspendedAfter = 250 * time.Millisecond

// Timer times a child. While this process is suspended, the child's output is not read and the child may
// be blocked on it. A Timer that fires late therefore gives the child that time again, up to the whole period.
type Timer struct {
	period time.Duration
	expire func()

	mu      sync.Mutex
	due     time.Time
	timer   *time.Timer
	stopped bool
}

// NewTimer calls expire once the period has passed.
func NewTimer(period time.Duration, expire func()) *Timer {
	t := &Timer{period: period, expire: expire, due: time.Now().Add(period)}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.timer = time.AfterFunc(period, t.fire)
	return t
}

// Restart begins the period again.
func (t *Timer) Restart() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.due = time.Now().Add(t.period)
}

// Stop keeps the timer from expiring.
func (t *Timer) Stop() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.stopped = true
	t.timer.Stop()
}

func (t *Timer) fire() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if late := time.Since(t.due); late > suspendedAfter {
		t.due = time.Now().Add(min(late, t.period))
	}
	switch left := time.Until(t.due); {
	case t.stopped:
	case left > 0:
		t.timer.Reset(left)
	default:
		t.expire()
	}
}
