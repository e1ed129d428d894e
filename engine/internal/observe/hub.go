// Package observe tells a loop's observers of a run's events. Each has a queue
// and a goroutine of its own, so that none can stall the run or another.
package observe

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/loop"
)

const (
	maxQueue = 100_000
	// Close gives the queued events backlogTime, and then gives the last important ones closingTime more.
	backlogTime = 3 * time.Second
	closingTime = 10 * time.Second
)

// Options add to the observers of a loop.
type Options struct {
	Folder  store.Folder
	WorkDir string
	Trace   bool      // as if the loop had a trace_file
	Stderr  io.Writer // nil drops what would be printed
	Extra   []func(context.Context, Event) error
}

// Hub serves the observers for as long as one process writes to a run.
type Hub struct {
	observers   []*observer
	serving     sync.WaitGroup
	dropBacklog context.CancelFunc // gives up all but the last important events
	dropAll     context.CancelFunc

	mu     sync.Mutex
	stderr io.Writer
}

type observer struct {
	name    string
	events  []string
	deliver func(context.Context, Event) error
	finish  func(context.Context) error // may be nil
	queue   []Event
	wake    *sync.Cond
	closed  bool
}

// New starts the observers. Close it after use.
func New(l *loop.Loop, opts Options) *Hub {
	h := &Hub{stderr: opts.Stderr}
	declared := l.Observers
	if opts.Trace && !slices.ContainsFunc(declared, func(o loop.Observer) bool { return o.Type == "trace_file" }) {
		declared = append(slices.Clip(declared), loop.Observer{Type: "trace_file"})
	}
	for _, o := range declared {
		h.observers = append(h.observers, h.build(o, opts))
	}
	for _, deliver := range opts.Extra {
		h.observers = append(h.observers, &observer{name: "program's", deliver: deliver})
	}
	closing, dropAll := context.WithCancel(context.Background())
	backlog, dropBacklog := context.WithCancel(closing)
	h.dropBacklog, h.dropAll = dropBacklog, dropAll
	for _, o := range h.observers {
		o.wake = sync.NewCond(&sync.Mutex{})
		h.serving.Go(func() { h.serve(o, backlog, closing) })
	}
	return h
}

// Record tells the observers of a record. s is the state just after it. It never blocks.
func (h *Hub) Record(r machine.Record, s *machine.State) {
	if len(h.observers) > 0 {
		h.send(events(r, s)...)
	}
}

// Emit sends the observers an event that is not in the journal.
func (h *Hub) Emit(s *machine.State, name, text string) {
	e := newEvent(s, name, text)
	e.At = time.Now().UTC()
	h.send(e)
}

// droppable reports whether an event may be dropped when an observer cannot keep up.
func droppable(e Event) bool { return e.Event == "node_start" || e.Event == "node_end" }

func (h *Hub) send(all ...Event) {
	for _, o := range h.observers {
		o.wake.L.Lock()
		for _, e := range all {
			if (o.events == nil || slices.Contains(o.events, e.Event)) && (len(o.queue) < maxQueue || !droppable(e)) {
				o.queue = append(o.queue, e)
			}
		}
		o.wake.L.Unlock()
		o.wake.Signal()
	}
}

func (o *observer) next() (Event, int, bool) {
	o.wake.L.Lock()
	defer o.wake.L.Unlock()
	for len(o.queue) == 0 && !o.closed {
		o.wake.Wait()
	}
	if len(o.queue) == 0 {
		return Event{}, 0, false
	}
	e := o.queue[0]
	o.queue = o.queue[1:]
	return e, len(o.queue), true
}

func (h *Hub) serve(o *observer, backlog, closing context.Context) { //nolint:revive // Neither context is the first.
	// Once time is short only the last few events are sent, since they say how the run stands.
	const lastFew = 4
	var reported string
	for e, queued, ok := o.next(); ok; e, queued, ok = o.next() {
		ctx := closing
		if droppable(e) || queued >= lastFew {
			ctx = backlog
		}
		if ctx.Err() != nil {
			continue
		}
		if err := deliverSafely(ctx, o.deliver, e); err != nil && ctx.Err() == nil && err.Error() != reported {
			reported = err.Error()
			h.print(fmt.Sprintf("loopdesk: the %s observer failed on %s: %v", o.name, e.Event, err))
		}
	}
	if o.finish != nil {
		if err := o.finish(closing); err != nil {
			h.print(fmt.Sprintf("loopdesk: the %s observer failed: %v", o.name, err))
		}
	}
}

// deliverSafely delivers an event, and returns when ctx ends even if the observer does not.
func deliverSafely(ctx context.Context, deliver func(context.Context, Event) error, e Event) error {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- fmt.Errorf("panic: %v", cause)
			}
		}()
		done <- deliver(ctx, e)
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done: // a command has ended its processes
		return errors.Join(ctx.Err(), err)
	case <-time.After(backlogTime):
	}
	return ctx.Err()
}

func (h *Hub) print(line string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.stderr != nil {
		fmt.Fprintln(h.stderr, line)
	}
}

// Close delivers what is queued, within a bounded time.
func (h *Hub) Close(interrupted bool) {
	for _, o := range h.observers {
		o.wake.L.Lock()
		o.closed = true
		o.wake.L.Unlock()
		o.wake.Signal()
	}
	patience := backlogTime
	if interrupted {
		patience /= 10
	}
	defer time.AfterFunc(patience, h.dropBacklog).Stop()
	defer time.AfterFunc(patience+closingTime, h.dropAll).Stop()
	h.serving.Wait()
	h.dropAll()
}
