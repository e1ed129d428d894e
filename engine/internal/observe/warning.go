package observe

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	fellBehind = "fell behind, and events were dropped; give it a shorter list of events, or make it faster"
	// maxCauses bounds the warnings about one observer, whose errors might all be worded differently.
	maxCauses = 10
	// recordTime is how long Close waits for warnings to be recorded.
	recordTime = 5 * time.Second
)

// Warning says that an observer failed or lost events. It never holds a URL or a header.
type Warning struct {
	cause string // names the observer too
	event string // the first that was affected, if known
}

// String returns the warning as the run records it.
func (w Warning) String() string {
	if w.event == "" {
		return w.cause
	}
	return w.cause + " (first on " + w.event + ")"
}

// SameCause reports whether a recorded warning is about the same observer and cause.
func (w Warning) SameCause(recorded string) bool {
	return recorded == w.cause || strings.HasPrefix(recorded, w.cause+" (first on ")
}

// warnings records warnings in order, in the background, because that waits for the run's move lock.
type warnings struct {
	record func(context.Context, Warning) error
	ctx    context.Context
	cancel context.CancelFunc

	mu     sync.Mutex
	causes map[*observer][]string
	last   chan struct{} // closed when the latest warning is recorded; nil if there was none
}

func newWarnings(record func(context.Context, Warning) error) *warnings {
	w := &warnings{record: record, causes: map[*observer][]string{}}
	w.ctx, w.cancel = context.WithCancel(context.Background())
	return w
}

// report warns of the error, if any, that an observer returned for an event.
func (h *Hub) report(o *observer, event string, err error) {
	switch {
	case err == nil:
	case errors.Is(err, context.Canceled) && h.deadlines.backlog.Err() != nil:
		h.warn(o, fellBehind, event)
	default:
		h.warn(o, "failed: "+describe(err), event)
	}
}

// describe returns an error as one short line without URLs, which may be secret.
func describe(err error) string {
	const longest = 300
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = networkFailure(failed)
	}
	words := strings.Fields(err.Error())
	for i, word := range words {
		if strings.Contains(word, "://") {
			words[i] = "[URL]"
		}
	}
	return truncate(strings.Join(words, " "), longest)
}

// truncate returns valid UTF-8 of at most that many bytes.
func truncate(text string, bytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), bytes)], "")
}

// warn records and prints a warning about an observer, unless it has had one for that cause. It never blocks.
func (h *Hub) warn(o *observer, cause, event string) {
	w := h.warnings
	w.mu.Lock()
	defer w.mu.Unlock()
	if slices.Contains(w.causes[o], cause) || len(w.causes[o]) >= maxCauses && cause != fellBehind {
		return
	}
	w.causes[o] = append(w.causes[o], cause)
	previous, done := w.last, make(chan struct{})
	w.last = done
	go func() {
		defer close(done)
		if previous != nil {
			<-previous
		}
		warning := Warning{cause: o.name + " " + cause, event: event}
		line := "loopdesk: " + warning.String()
		if err := w.record(w.ctx, warning); err != nil {
			line += "; this warning could not be recorded: " + err.Error()
		}
		h.print(line)
	}()
}

// close waits a bounded time for the warnings to be recorded, and reports whether there were any.
func (w *warnings) close() bool {
	defer w.cancel()
	w.mu.Lock()
	last := w.last
	w.mu.Unlock()
	if last == nil {
		return false
	}
	select {
	case <-last:
	case <-time.After(recordTime):
	}
	return true
}
