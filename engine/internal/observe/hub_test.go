package observe

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// warningsOf sends those events to one observer, closes the hub and returns the warnings.
func warningsOf(t *testing.T, deliver func(context.Context, Event) error, events ...string) []string {
	var got []string
	h := New(&loop.Loop{}, Options{Extra: []func(context.Context, Event) error{deliver}, Warn: func(_ context.Context, w Warning) error {
		got = append(got, w.String())
		return nil
	}})
	s := machine.NewState()
	for _, name := range events {
		h.Emit(s, name, "")
	}
	if warned := h.Close(t.Context()); warned != (len(got) > 0) {
		t.Errorf("Close returned %v, with warnings %q", warned, got)
	}
	return got
}

func TestDroppedEventsGiveOneWarning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var delivered []string
		slow := func(ctx context.Context, e Event) error {
			select {
			case <-time.After(2 * time.Second):
				delivered = append(delivered, e.Event)
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		got := warningsOf(t, slow, "node_start", "node_end", "node_start", "node_end", "gate_waiting")
		want := []string{"the program's observer 1 " + fellBehind + " (first on node_end)"}
		if !slices.Equal(got, want) || !slices.Equal(delivered, []string{"node_start", "gate_waiting"}) {
			t.Errorf("got %q after delivering %q", got, delivered)
		}
	})
}

func TestAFullQueueDropsOnlyRoutineEvents(t *testing.T) {
	h := New(&loop.Loop{}, Options{Extra: []func(context.Context, Event) error{nil}})
	h.Close(t.Context())
	o := h.observers[0]
	o.queue = make([]notice, maxQueue)
	if o.enqueue(notice{Event: Event{Event: "node_end"}}) || !o.enqueue(notice{Event: Event{Event: "run_parked"}}) {
		t.Errorf("the queue ends with %q", o.queue[len(o.queue)-1].Event.Event)
	}
}

func TestWarningsAboutOneObserverAreBounded(t *testing.T) {
	calls := 0
	got := warningsOf(t, func(context.Context, Event) error {
		calls++
		return fmt.Errorf("failure %d", calls)
	}, slices.Repeat([]string{"node_end"}, 50)...)
	if len(got) != maxCauses {
		t.Errorf("got %q", got)
	}
}

func TestWarningsHoldNoURL(t *testing.T) {
	for want, err := range map[string]error{
		"the connection failed: connection refused": &url.Error{Op: "Post", URL: "https://hook.invalid/s3cret", Err: syscall.ECONNREFUSED},
		"cannot reach [URL] today":                  errors.New("cannot reach\n\"https://hook.invalid/s3cret\" today"),
	} {
		if got := describe(err); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
