package engine

import (
	"context"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
)

// Wake cuts the run's waits short, and lifts the supervisor's pause.
func (r *Run) Wake(ctx context.Context) (Snapshot, error) {
	return r.commit(ctx, func(m *ledger.Move) error { return m.Emit(m.Wake()) })
}
