package observe

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"
)

const (
	// maxQueue is the length of a queue at which droppable events are no longer added.
	maxQueue = 100_000
	// lastFew is how many events at the end of a queue are still sent once time is short. They say how the run stands.
	lastFew = 4
	// abandonTime is how long an observer gets to return after its context has ended.
	abandonTime = 3 * time.Second
)

// observer is one receiver of events, with its queue.
type observer struct {
	name    string
	events  []string // nil for all
	deliver func(context.Context, notice) error
	flush   func(context.Context) error // sends what deliver has collected; may be nil
	finish  func(context.Context) error // may be nil

	wake   *sync.Cond // its lock guards queue and closed
	queue  []notice
	closed bool
}

// droppable reports whether an event may be dropped when an observer cannot keep up.
func droppable(e Event) bool { return e.Event == "node_start" || e.Event == "node_end" }

// wants reports whether the observer gets an event. A pick is a decision too, so whoever asks for gate_waiting hears of it.
func (o *observer) wants(event string) bool {
	return o.events == nil || slices.Contains(o.events, event) || event == "pick_waiting" && slices.Contains(o.events, "gate_waiting")
}

// enqueue queues an event if the observer wants it. It returns false if the event had to be dropped.
func (o *observer) enqueue(n notice) bool {
	if !o.wants(n.Event.Event) {
		return true
	}
	o.wake.L.Lock()
	defer o.wake.L.Unlock()
	if len(o.queue) >= maxQueue && droppable(n.Event) {
		return false
	}
	o.queue = append(o.queue, n)
	o.wake.Signal()
	return true
}

// next waits for an event, and also returns how many are queued behind it. ok is false once the queue is closed and empty.
func (o *observer) next() (n notice, behind int, ok bool) {
	o.wake.L.Lock()
	defer o.wake.L.Unlock()
	for len(o.queue) == 0 && !o.closed {
		o.wake.Wait()
	}
	if len(o.queue) == 0 {
		return notice{}, 0, false
	}
	n, o.queue = o.queue[0], o.queue[1:]
	return n, len(o.queue), true
}

func (o *observer) close() {
	o.wake.L.Lock()
	defer o.wake.L.Unlock()
	o.closed = true
	o.wake.Signal()
}

// serve delivers an observer's events in order until its queue is closed and empty.
func (h *Hub) serve(o *observer) {
	for n, behind, ok := o.next(); ok; n, behind, ok = o.next() {
		ctx := h.deadlines.all
		// An observer that collects events sends its whole backlog at once, so none of it is given up early.
		if o.flush == nil && (droppable(n.Event) || behind >= lastFew) {
			ctx = h.deadlines.backlog
		}
		h.report(o, n.Event.Event, callSafely(ctx, func(ctx context.Context) error { return o.deliver(ctx, n) }))
		if o.flush != nil && behind == 0 {
			h.report(o, "", callSafely(ctx, o.flush))
		}
	}
	if o.finish != nil {
		h.report(o, "", o.finish(h.deadlines.all))
	}
}

// callSafely calls an observer. It survives a panic, and returns when ctx ends even if the observer does not.
func callSafely(ctx context.Context, call func(context.Context) error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- fmt.Errorf("panic: %v", cause)
			}
		}()
		done <- call(ctx)
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done: // A command has ended its processes.
		return err
	case <-time.After(abandonTime):
		return ctx.Err()
	}
}
