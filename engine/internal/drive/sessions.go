package drive

import (
	"sync"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// sessionQueue carries the ids of new sessions from running calls to the journal, without holding those calls up.
type sessionQueue struct {
	mu     sync.Mutex
	events []machine.Event
	added  chan struct{} // has room for one signal
}

func (q *sessionQueue) add(s machine.Session) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.events = append(q.events, machine.Event{Session: &s})
	select {
	case q.added <- struct{}{}:
	default:
	}
}

// take empties the queue.
func (q *sessionQueue) take() []machine.Event {
	q.mu.Lock()
	defer q.mu.Unlock()
	events := q.events
	q.events = nil
	return events
}
