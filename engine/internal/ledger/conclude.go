package ledger

import (
	"context"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/render"
)

// outputsTimeout bounds the git commands that a run's outputs need.
const outputsTimeout = time.Minute

// conclude completes a move that has ended the run for good. An interrupt does not cost the run its outputs.
func (m *Move) conclude() error {
	if m.State.End == nil {
		return nil
	}
	w := m.World.(*world)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(w.ctx), outputsTimeout)
	defer cancel()
	return m.Add(m.Conclude(render.OnDisk(w.ledger.Folder, m.Loop, m.State, nil).WithContext(ctx).Value)...)
}
