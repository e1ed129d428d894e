package engine

import (
	"context"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
)

// Say queues a message for the agent that is at work, or else for the next prompt. It reads the message's Text, Node and Now.
// The message is the last of the snapshot's Messages, and its DeliveredTo is set once an agent has got it.
func (r *Run) Say(ctx context.Context, m Message) (Snapshot, error) {
	return r.waitUserMove(ctx, func(move *ledger.Move) error { return move.Emit(move.Say(m, r.folder.Driven())) })
}
