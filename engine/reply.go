package engine

import (
	"context"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// Reply answers one of the run's Requests. A reply with neither Allow nor an Answer is a denial.
// It is refused once the agent no longer waits for it.
func (r *Run) Reply(ctx context.Context, reply RequestReply) (Snapshot, error) {
	return r.waitUserMove(ctx, func(m *ledger.Move) error {
		if len(m.State.Requests) > 0 && !r.folder.AwaitsReplies() {
			return machine.Refuse("the request is void, because its driver is gone; once the run is resumed, the agent can ask again")
		}
		return m.Emit(m.Reply(reply))
	})
}
