package drive

import (
	"sync"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// inbox carries what running calls have for the journal to the driver, without holding those calls up.
type inbox struct {
	mu    sync.Mutex
	moves []func(*ledger.Move) error
	added chan struct{} // has room for one signal
}

// add has the driver call move on its own goroutine, as a part of its next record.
func (q *inbox) add(move func(*ledger.Move) error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.moves = append(q.moves, move)
	select {
	case q.added <- struct{}{}:
	default:
	}
}

func (q *inbox) addSession(s machine.Session) {
	q.add(func(m *ledger.Move) error { return m.Add(machine.Event{Session: &s}) })
}

// record empties the inbox into a move.
func (q *inbox) record(m *ledger.Move) error {
	q.mu.Lock()
	moves := q.moves
	q.moves = nil
	q.mu.Unlock()
	for _, move := range moves {
		if err := move(m); err != nil {
			return err
		}
	}
	return nil
}
