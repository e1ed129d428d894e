package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/status"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Say queues a message for the agent that is at work, or else for the next prompt. It reads the message's Text, Node and Now.
// The message is the last of the snapshot's Messages, and its DeliveredTo is set once an agent has got it.
// While children are under way, it is refused unless it names one of the run's own nodes.
func (r *Run) Say(ctx context.Context, m Message) (Snapshot, error) {
	return r.waitUserMove(ctx, func(move *ledger.Move) error {
		if move.Loop.Node(m.Node) == nil || move.Loop.Node(m.Node).Kind == loop.Subloop {
			if err := r.refuseForChildren(move.State); err != nil {
				return err
			}
		}
		return move.Emit(move.Say(m, r.folder.Driven()))
	})
}

// refuseForChildren returns a refusal that names the children which could get a message, or nil if there are none.
func (r *Run) refuseForChildren(s *State) error {
	const mostNamed = 10
	children := slices.DeleteFunc(slices.Clone(machine.Unfinished(s)), func(c *Child) bool {
		return c.State != ChildRunning && c.State != ChildWaiting && c.State != ChildReady
	})
	if len(children) == 0 || s.Phase() == Ended && !s.End.Resumable {
		return nil
	}
	reasons := []string{"the agents of " + s.At + " work in its children; name the child that is to get the message, or with --node a prompt of this run:"}
	for _, c := range children[:min(len(children), mostNamed)] {
		child, err := r.relative(c.Run)
		if err != nil {
			return err
		}
		reasons = append(reasons, fmt.Sprintf("  loopdesk say %s 'YOUR WORDS'  # %s", status.Quote(child.Path("")), machine.Visible(c.Item.String())))
	}
	if more := len(children) - mostNamed; more > 0 {
		reasons = append(reasons, fmt.Sprintf("  loopdesk runs lists the other %d", more))
	}
	return &Refusal{Reasons: reasons}
}
