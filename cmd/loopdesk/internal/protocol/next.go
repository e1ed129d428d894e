package protocol

import (
	"context"
	"fmt"

	"github.com/loopdesk/loopdesk/engine"
)

// Move is the reply of next and result: a dispatch, a stop, or a wait for another process.
type Move struct {
	Closed *Closed `json:"closed,omitempty"`
	Do     string  `json:"do"`
	*Task
	*Stop
	Needs []ChildNeed `json:"needs,omitempty"`
}

// Closed is the dispatch that a result closed.
type Closed struct {
	ID      int    `json:"id"`
	Step    string `json:"step"`
	Outcome string `json:"outcome"`
}

// Task is a dispatch for the caller to carry to an agent.
type Task struct {
	ID      int    `json:"id"`
	Agent   string `json:"agent"`
	Message string `json:"message"`
}

// Next runs what the engine can run itself, and tells what the run needs then.
func Next(ctx context.Context, r *engine.Run, opts engine.DriveOptions) (Move, error) {
	s, err := r.Next(ctx, opts)
	if err != nil {
		return Move{}, err
	}
	needs, err := childNeeds(ctx, r, s)
	if err != nil {
		return Move{}, err
	}
	switch phase := s.Phase(); {
	case phase == engine.External:
		v := s.Dispatch()
		return Move{Do: "dispatch", Task: &Task{ID: v.Dispatch, Agent: v.Agent, Message: r.Message(s, v)}}, nil
	case phase == engine.AtChildren && s.Condition().Tone == engine.ToneWorking: // Its driver is about to take up a child.
	case phase == engine.Ended || phase.Waits():
		stop, err := stopAt(ctx, r, s)
		return Move{Do: "stop", Stop: stop, Needs: needs}, err
	}
	return Move{Do: "wait", Needs: needs}, nil
}

// Result closes the open dispatch, which must be id if that is given, and goes on as Next does.
func Result(ctx context.Context, r *engine.Run, id *int, opts engine.DriveOptions) (Move, error) {
	open := 0
	if id != nil {
		open = *id
		if open < 1 {
			return Move{}, UsageError(fmt.Sprintf("a dispatch's id is a whole number from 1, not %d", open))
		}
	}
	v, _, err := r.Result(ctx, open)
	if err != nil {
		return Move{}, err
	}
	move, err := Next(ctx, r, opts)
	if err != nil {
		return Move{}, fmt.Errorf("dispatch %d was closed as %s, but the run could not go on; call next once this is mended:\n%w", v.Dispatch, v.Outcome, err)
	}
	move.Closed = &Closed{ID: v.Dispatch, Step: v.Node, Outcome: v.Outcome}
	return move, nil
}

// Dispatch returns the open dispatch. It writes nothing.
func Dispatch(r *engine.Run) (*OpenDispatch, error) {
	s, err := r.Snapshot()
	if err != nil {
		return nil, err
	}
	if s.Dispatch() == nil || s.End != nil {
		return nil, refuse("no dispatch is open; next tells what the run needs")
	}
	return openDispatch(r, s), nil
}
