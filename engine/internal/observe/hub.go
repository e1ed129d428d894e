// Package observe tells a loop's observers of a run's events. Each has a queue
// and a goroutine of its own, so that none can stall the run or another.
package observe

import (
	"context"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/internal/view"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Options add to the observers of a loop.
type Options struct {
	Folder  store.Folder
	WorkDir string
	Trace   bool      // as if the loop had a trace_file
	Stderr  io.Writer // nil drops what would be printed
	Extra   []func(context.Context, Event) error
	// Warn records a warning on the run. It is called on a goroutine of its own, once for each cause.
	Warn func(context.Context, Warning) error
}

// Hub serves the observers for as long as one process writes to a run.
type Hub struct {
	observers []*observer
	serving   sync.WaitGroup
	deadlines *deadlines
	warnings  *warnings
	folder    store.Folder
	children  *childNeeds // nil until a subloop is open

	printing sync.Mutex
	stderr   io.Writer
}

// notice is an event with the facts about its run that the payload leaves out.
type notice struct {
	Event
	record     int // the number of the journal's record
	runStarted time.Time
	resumable  bool // the run has stopped, but not for good
}

// New starts the observers. Close it after use.
func New(l *loop.Loop, opts Options) *Hub {
	h := &Hub{folder: opts.Folder, stderr: opts.Stderr, deadlines: newDeadlines(), warnings: newWarnings(opts.Warn)}
	for i, o := range l.Observers {
		if built := h.build(o, fmt.Sprintf("the %s observer (hook %d)", o.Type, i+1), opts); built != nil {
			h.observers = append(h.observers, built)
		}
	}
	if opts.Trace && !slices.ContainsFunc(l.Observers, func(o loop.Observer) bool { return o.Type == "trace_file" }) {
		trace := h.build(loop.Observer{Type: "trace_file"}, "the trace_file observer", opts)
		if view.Displaced(l, "trace.json") {
			trace.finish = nil
		}
		h.observers = append(h.observers, trace)
	}
	for i, deliver := range opts.Extra {
		h.observers = append(h.observers, &observer{
			name:    fmt.Sprintf("the program's observer %d", i+1),
			deliver: func(ctx context.Context, n notice) error { return deliver(ctx, n.Event) },
		})
	}
	for _, o := range h.observers {
		o.wake = sync.NewCond(&sync.Mutex{})
		h.serving.Go(func() { h.serve(o) })
	}
	return h
}

// Record tells the observers of a record. s is the state just after it. It never blocks.
// A warning is no event to observers, so the warning about a failure cannot cause another.
func (h *Hub) Record(r machine.Record, s *machine.State) {
	if len(h.observers) == 0 {
		return
	}
	h.send(s, events(r, s)...)
	v, changed := s.OpenSubloop(), changedChildren(r)
	if v == nil {
		return
	}
	if h.children == nil {
		h.children = newChildNeeds(h, h.folder)
	}
	h.children.record(changed, s)
	if len(changed) > 0 && s.Phase() == machine.Picking {
		for _, need := range statusOf(h.folder, s).Needs() {
			h.send(s, visitEvent(s, v, "", "waits for a pick").withNeed(need))
		}
	}
}

// Emit sends the observers an event that is not in the journal.
func (h *Hub) Emit(s *machine.State, name, text string) {
	e := newEvent(s, name, text)
	e.At = time.Now().UTC()
	h.send(s, e)
}

func (h *Hub) send(s *machine.State, all ...Event) {
	for _, e := range all {
		n := notice{Event: e, record: s.Seq, runStarted: s.StartedAt, resumable: s.End != nil && s.End.Resumable}
		for _, o := range h.observers {
			if !o.enqueue(n) {
				h.warn(o, fellBehind, e.Event)
			}
		}
	}
}

// Close delivers what is queued within a bounded time, which is shorter once ctx has ended.
// It reports whether any observer gave cause for a warning.
func (h *Hub) Close(ctx context.Context) (warned bool) {
	if h.children != nil {
		h.children.close()
	}
	for _, o := range h.observers {
		o.close()
	}
	h.deadlines.shorten(normalClose())
	stop := context.AfterFunc(ctx, func() { h.deadlines.shorten(interruptedClose()) })
	h.serving.Wait()
	stop()
	h.deadlines.expire()
	return h.warnings.close()
}
